//! Coordinate systems in PROJJSON, which is how GeoParquet and GeoPandas declare them.

use byway_model::geometry::{Crs, wkt_members};
use byway_model::{Error, Result};
use serde_json::{Value as Json, json};

/// Reads all that [`Crs::parse`] does, and PROJJSON.
pub(crate) fn parse(text: &str) -> Result<Crs> {
    if !text.trim_start().starts_with('{') {
        return Crs::parse(text);
    }
    let whole: Json = serde_json::from_str(text)
        .map_err(|_| Error::new("the coordinate system's PROJJSON is damaged"))?;
    // A system may be bound to a datum shift, or be the first part of one with heights.
    let json = whole.get("source_crs").unwrap_or(&whole);
    let json = json.pointer("/components/0").unwrap_or(json);
    let code = json["id"]["code"].as_u64().filter(|_| json["id"]["authority"] == "EPSG");
    let code = code.and_then(|code| u32::try_from(code).ok());
    let crs = match code.and_then(Crs::of_code) {
        Some(listed) => listed,
        None if json["id"]["code"] == "CRS84" => return Ok(Crs::degrees()),
        None if json["type"] == "EngineeringCRS" => return Ok(Crs::plane()),
        None => code.into_iter().fold(Crs::parse(&to_wkt(json))?, Crs::numbered),
    };
    Ok(Crs { projjson: Some(whole.to_string()), ..crs })
}

fn to_wkt(json: &Json) -> String {
    let base = json.get("base_crs").unwrap_or(json);
    let datum = base.get("datum").unwrap_or(&base["datum_ensemble"]);
    let (name, shape) = (&base["name"], &datum["ellipsoid"]);
    let size = shape.get("radius").unwrap_or(&shape["semi_major_axis"]).as_f64().unwrap_or(0.0);
    let by_axes = shape["semi_minor_axis"].as_f64().map(|minor| size / (size - minor));
    let flattening = shape["inverse_flattening"].as_f64().or(by_axes).unwrap_or(0.0);
    let geographic = format!(
        r#"GEOGCS[{name},DATUM[{},SPHEROID[{},{size},{flattening}]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#,
        datum["name"], shape["name"]
    );
    let Some(conversion) = json.get("conversion") else { return geographic };
    let metres = |unit: &Json| {
        if unit == "metre" {
            Some(1.0)
        } else {
            unit["conversion_factor"].as_f64().filter(|_| unit["type"] == "LinearUnit")
        }
    };
    let unit = metres(&json["coordinate_system"]["axis"][0]["unit"]).unwrap_or(1.0);
    let parameter = |it: &Json| {
        let value =
            it["value"].as_f64().unwrap_or(0.0) * metres(&it["unit"]).map_or(1.0, |own| own / unit);
        format!("PARAMETER[{},{value}],", it["name"])
    };
    let parameters: String =
        conversion["parameters"].as_array().into_iter().flatten().map(parameter).collect();
    let (name, method) = (&json["name"], &conversion["method"]["name"]);
    format!(r#"PROJCS[{name},{geographic},PROJECTION[{method}],{parameters}UNIT["unit",{unit}]]"#)
}

/// Each method by its name in WKT and in EPSG's register, and the point that its parameters fix.
const METHODS: [(&str, &str, &str); 11] = [
    ("Transverse_Mercator", "Transverse Mercator", NATURAL),
    ("Lambert_Conformal_Conic_1SP", "Lambert Conic Conformal (1SP)", NATURAL),
    ("Lambert_Conformal_Conic_2SP", "Lambert Conic Conformal (2SP)", FALSE),
    ("Lambert_Conformal_Conic", "Lambert Conic Conformal (2SP)", FALSE),
    ("Albers_Conic_Equal_Area", "Albers Equal Area", FALSE),
    ("Albers", "Albers Equal Area", FALSE),
    ("Cassini_Soldner", "Cassini-Soldner", NATURAL),
    ("Oblique_Stereographic", "Oblique Stereographic", NATURAL),
    ("Lambert_Azimuthal_Equal_Area", "Lambert Azimuthal Equal Area", NATURAL),
    ("Mercator_1SP", "Mercator (variant A)", NATURAL),
    (
        "Hotine_Oblique_Mercator_Azimuth_Center",
        "Hotine Oblique Mercator (variant B)",
        "projection centre",
    ),
];
const NATURAL: &str = "natural origin";
const FALSE: &str = "false origin";

/// The system as PROJJSON, unless its method or its prime meridian is a rare one.
#[cfg_attr(not(feature = "parquet"), expect(dead_code))]
pub(crate) fn to_projjson(crs: &Crs) -> Option<Json> {
    if let Some(own) = &crs.projjson {
        return own.parse().ok();
    }
    let wkt = crs.wkt.as_deref().filter(|wkt| !wkt.starts_with("COMPD"))?;
    let first = |keyword| wkt_members(wkt, keyword).next();
    first("PRIMEM").filter(|(_, longitude)| *longitude == [0.0])?;
    let axis = |name, direction, unit: &Json| json!({ "name": name, "abbreviation": "", "direction": direction, "unit": unit });
    let ((ellipsoid, sizes), degree) = (first("SPHEROID")?, json!("degree"));
    let shape = json!({ "name": ellipsoid, "semi_major_axis": sizes.first()?, "inverse_flattening": sizes.get(1)? });
    let mut json = json!({
        "type": "GeographicCRS",
        "name": first("GEOGCS")?.0,
        "datum": { "type": "GeodeticReferenceFrame", "name": first("DATUM")?.0.replace('_', " "), "ellipsoid": shape },
        "coordinate_system": { "subtype": "ellipsoidal", "axis": [axis("Latitude", "north", &degree), axis("Longitude", "east", &degree)] },
    });
    // The last code before each of these keywords is the datum's, and the geographic system's.
    let id = |code: u32| json!({ "authority": "EPSG", "code": code });
    let before = |keyword| {
        wkt.split_once(keyword)?.0.strip_suffix("\"]],")?.rsplit('"').next()?.parse().ok()
    };
    before("PRIMEM").into_iter().for_each(|code| json["datum"]["id"] = id(code));
    if let Some((name, _)) = first("PROJCS") {
        before("PROJECTION").into_iter().for_each(|code| json["id"] = id(code));
        let (unit, metres) = wkt_members(wkt, "UNIT").last()?;
        let unit =
            json!({ "type": "LinearUnit", "name": unit, "conversion_factor": metres.first()? });
        let mut axes = [axis("Easting", "east", &unit), axis("Northing", "north", &unit)];
        // The list leaves out the axes of a system that has north first. Files have east first always.
        if crs.epsg.is_some() && !wkt.split("AXIS").nth(1).is_some_and(|axis| axis.contains("EAST"))
        {
            axes.reverse();
        }
        json = json!({
            "type": "ProjectedCRS",
            "name": name,
            "base_crs": json,
            "conversion": conversion(wkt, crs.epsg == Some(3857), &unit)?,
            "coordinate_system": { "subtype": "Cartesian", "axis": axes },
        });
    }
    crs.epsg.into_iter().for_each(|code| json["id"] = id(code));
    Some(json)
}

fn conversion(wkt: &str, is_web_map: bool, length: &Json) -> Option<Json> {
    let (own, _) = wkt_members(wkt, "PROJECTION").next()?;
    let &(_, method, origin) = METHODS.iter().find(|method| method.0 == own)?;
    let parameter = |(name, value): (&str, Vec<f64>)| {
        let (degree, unity) = (&json!("degree"), &json!("unity"));
        let (name, unit) = match &*name.to_lowercase() {
            "latitude_of_origin" | "latitude_of_center" => {
                (format!("Latitude of {origin}"), degree)
            }
            "central_meridian" | "longitude_of_center" => {
                (format!("Longitude of {origin}"), degree)
            }
            "scale_factor" if !is_web_map => (format!("Scale factor at {origin}"), unity),
            "false_easting" if origin == NATURAL => ("False easting".into(), length),
            "false_northing" if origin == NATURAL => ("False northing".into(), length),
            "false_easting" => (format!("Easting at {origin}"), length),
            "false_northing" => (format!("Northing at {origin}"), length),
            "standard_parallel_1" => ("Latitude of 1st standard parallel".into(), degree),
            "standard_parallel_2" => ("Latitude of 2nd standard parallel".into(), degree),
            "azimuth" => ("Azimuth at projection centre".into(), degree),
            "rectified_grid_angle" => ("Angle from Rectified to Skew Grid".into(), degree),
            _ => return None,
        };
        Some(json!({ "name": name, "value": value.first()?, "unit": unit }))
    };
    let parameters: Vec<_> = wkt_members(wkt, "PARAMETER").filter_map(parameter).collect();
    let method = if is_web_map { "Popular Visualisation Pseudo Mercator" } else { method };
    Some(json!({ "name": "unnamed", "method": { "name": method }, "parameters": parameters }))
}
