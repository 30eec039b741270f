//! One feature or geometry, borrowed from its text.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::value::RawValue;

use crate::model::Point;

/// The members of any GeoJSON object but a collection of features.
#[derive(Deserialize)]
#[serde(expecting = "a feature or a geometry")]
pub(super) struct Object<'a> {
    #[serde(rename = "type", borrow)]
    pub(super) kind: Cow<'a, str>,
    #[serde(borrow)]
    pub(super) id: Option<&'a RawValue>,
    #[serde(borrow)]
    pub(super) properties: Option<Properties<'a>>,
    #[serde(borrow)]
    pub(super) geometry: Option<Box<Object<'a>>>,
    #[serde(borrow)]
    pub(super) geometries: Option<Vec<Object<'a>>>,
    pub(super) coordinates: Option<Coordinates>,
}

/// Names and values in file order. Numbers stay as they are written, and so stay exact.
pub(super) struct Properties<'a>(pub(super) Vec<(Text<'a>, &'a RawValue)>);

#[derive(Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);

/// Nested arrays of numbers, told apart by their depth.
pub(super) enum Coordinates {
    Number(f64),
    Point(Point),
    Line(Vec<Point>),
    /// Anything deeper, or an empty array.
    List(Vec<Coordinates>),
}

/// A value as a table would hold it.
pub(super) fn cell_text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        quoted if quoted.starts_with('"') => {
            serde_json::from_str(quoted).map_or(quoted.into(), |Text(text)| text)
        }
        // In JSON, 7.0 is 7: the same node, if it is an id.
        other => other.strip_suffix(".0").unwrap_or(other).into(),
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Properties<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PropertiesVisitor)
    }
}

struct PropertiesVisitor;

impl<'de> Visitor<'de> for PropertiesVisitor {
    type Value = Properties<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of properties")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(16);
        while let Some(member) = map.next_entry()? {
            members.push(member);
        }
        Ok(Properties(members))
    }

    /// PHP and R write an empty object as an empty array.
    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
        Ok(Properties(Vec::new()))
    }
}

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CoordinatesVisitor)
    }
}

struct CoordinatesVisitor;

impl<'de> Visitor<'de> for CoordinatesVisitor {
    type Value = Coordinates;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("coordinates")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Coordinates, E> {
        // Adding zero makes -0 and 0 one place.
        Ok(Coordinates::Number(number + 0.0))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Coordinates, E> {
        Ok(Coordinates::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Coordinates, E> {
        Ok(Coordinates::Number(number as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Coordinates, E> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        self.visit_f64(number.ok_or_else(|| E::custom("a coordinate is not a number"))?)
    }

    /// How a number arrives if any crate in the build turns on `arbitrary_precision`.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Coordinates, A::Error> {
        let number = serde_json::Number::deserialize(MapAccessDeserializer::new(map))?;
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Coordinates, A::Error> {
        use Coordinates::{Line, List, Number, Point};
        match items.next_element()? {
            Some(Number(x)) => {
                let Some(Number(y)) = items.next_element()? else {
                    return Err(de::Error::custom("a position has only one number"));
                };
                while items.next_element::<IgnoredAny>()?.is_some() {}
                Ok(Point([x, y]))
            }
            Some(Point(first)) => {
                let mut line = vec![first];
                while let Some(next) = items.next_element()? {
                    let Point(next) = next else {
                        return Err(de::Error::custom("expected a position"));
                    };
                    line.push(next);
                }
                Ok(Line(line))
            }
            mut next => {
                let mut list = Vec::new();
                while let Some(item) = next {
                    list.push(item);
                    next = items.next_element()?;
                }
                Ok(List(list))
            }
        }
    }
}
