"""The files of GeoPandas and Excel, in and out."""

import datetime
import random
import sqlite3
import subprocess
import sys
import zipfile

import byway
import geopandas as gpd
import numpy as np
import pandas as pd
import polars as pl
import pyproj
import pytest
from byway import Network
from shapely import LineString, MultiLineString, Point, Polygon, box, hausdorff_distance

WRITERS = {
    "roads.gpkg": gpd.GeoDataFrame.to_file,
    "roads.shp": gpd.GeoDataFrame.to_file,
    "roads.shp.zip": gpd.GeoDataFrame.to_file,
    "roads.geojson": gpd.GeoDataFrame.to_file,
    "roads.parquet": lambda layer, path: layer.to_parquet(path, write_covering_bbox=True),
    "arrow.parquet": lambda layer, path: layer.to_parquet(path, geometry_encoding="geoarrow"),
}
COLUMNS = {
    "name": ["Rue d'Été", None, "시청"],
    "speed": [50, 30, 20],
    "grade": [0.5, None, -1.25],
    "zip": ["007", "8", "9"],
    "lit": [True, False, True],
}


def streets(crs=27700):
    """A triangle in London, whose sides are 300, 400 and 500 metres."""
    a, b, c = (530000, 180000), (530300, 180000), (530300, 180400)
    lines = [LineString([a, (530100, 180000), b]), LineString([b, c]), MultiLineString([[c, a]])]
    return gpd.GeoDataFrame(COLUMNS, geometry=lines, crs=27700).to_crs(crs)


def assert_is_the_layer(answer, layer):
    answer = answer.sort_values("link", ignore_index=True)
    assert answer.crs.to_epsg() == layer.crs.to_epsg()
    assert hausdorff_distance([*answer.geometry], [*layer.geometry]).max() < 1e-6
    pd.testing.assert_frame_equal(answer[list(COLUMNS)], layer[list(COLUMNS)], check_dtype=False)


@pytest.mark.parametrize("crs", [27700, 4326, 3857])
@pytest.mark.parametrize("name", WRITERS)
def test_a_layer_goes_through_a_scan_and_opens_again(tmp_path, name, crs):
    layer = streets(crs)
    WRITERS[name](layer, tmp_path / name)
    net = byway.read(tmp_path / name)
    assert net.links()["cost"].tolist() == pytest.approx([300, 400, 500], abs=0.2)
    start = streets(4326).geometry[0].coords[0]
    assert net.route(byway.geo(start[1], start[0]), net.links()["to"][0]).cost > 297
    scan = net.scan()
    assert_is_the_layer(scan.to_geopandas(), layer)
    for out, read in [("gpkg", gpd.read_file), ("geojson", gpd.read_file), ("parquet", None)]:
        scan.save(tmp_path / f"scan.{out}")
        assert_is_the_layer((read or gpd.read_parquet)(tmp_path / f"scan.{out}"), layer)


@pytest.mark.parametrize("suffix", ["gpkg", "geojson", "parquet"])
def test_saved_links_keep_their_system(tmp_path, suffix):
    net = Network.from_dataframe(streets(), speed="speed")
    assert net.links()["cost"].tolist() == [21.6, 48, 90]
    net.links().save(tmp_path / f"links.{suffix}")
    copy = byway.read(tmp_path / f"links.{suffix}")
    assert copy.info().summary["crs"] == "EPSG:27700"
    pd.testing.assert_frame_equal(copy.links().to_geopandas(), net.links().to_geopandas())


@pytest.mark.parametrize("code", [2056, 2263, 3035, 4269, 5070, 5514, 10290, 28992, 31467])
def test_a_system_is_known_again_in_every_format(tmp_path, code):
    system = pyproj.CRS.from_epsg(code)
    west, south, east, north = system.area_of_use.bounds
    start = (west + east) / 2 % 360 - 360 * (west + east < 0), (south + north) / 2
    line = LineString([start, (start[0], start[1] + 0.01)])
    layer = gpd.GeoDataFrame({"from": [1], "to": [2], "cost": [1000]}, geometry=[line], crs=4326)
    for name, write in WRITERS.items():
        write(layer.to_crs(system), tmp_path / name)
        if code != 10290 or "geojson" not in name:
            net = byway.read(tmp_path / name)
            assert net.route(1, byway.geo(start[1] + 0.005, start[0])).cost == pytest.approx(
                500, abs=10
            )
            net.links().save(tmp_path / "out.parquet")
            assert gpd.read_parquet(tmp_path / "out.parquet").crs.to_epsg(25) == code, name


def test_every_answer_with_a_place_has_its_geometry(tmp_path):
    net = Network.from_dataframe(streets())
    start, end = net.nodes()[:2]
    for table, kind in [
        (net.distances(start), "Point"),
        (net.route_table(start, end), "LineString"),
        (net.diameter_table(), "LineString"),
    ]:
        table.save(tmp_path / "out.gpkg")
        table.save(tmp_path / "out.parquet")
        files = gpd.read_file(tmp_path / "out.gpkg"), gpd.read_parquet(tmp_path / "out.parquet")
        assert {*(one for it in (table.to_geopandas(), *files) for one in it.geom_type)} == {kind}
    with pytest.raises(byway.InputError, match="nodes="):
        Network.from_edges([1], [2]).links().to_geopandas()


@pytest.mark.parametrize("name", WRITERS)
def test_points_and_polygons_are_places_in_any_system(tmp_path, name):
    net = Network.from_dataframe(streets())
    ring = Polygon(
        box(530000, 180350, 530400, 180450).exterior, [box(530010, 180360, 530020, 180370).exterior]
    )
    for shape, cost in [(Point(530100, 179990), 100), (ring, 500)]:
        layer = gpd.GeoDataFrame({"id": ["here"]}, geometry=[shape], crs=27700).to_crs(32630)
        WRITERS[name](layer, tmp_path / name)
        found = net.matrix(["530000,180000"], tmp_path / name)
        assert found[0, 0] == pytest.approx(cost, abs=2 if cost == 100 else 150)


def test_heights_keep_a_flyover_apart(tmp_path):
    lines = [[(0, 0, 0), (50, 0, 0), (100, 0, 0)], [(50, -50, 8), (50, 0, 8), (50, 50, 8)]]
    layer = gpd.GeoDataFrame({"k": ["a", "b"]}, geometry=[*map(LineString, lines)], crs=32631)
    for name, write in WRITERS.items():
        write(layer, tmp_path / name)
        assert byway.read(tmp_path / name).info().summary["components"] == 2, name


def test_a_layer_is_chosen_by_its_kind_or_its_name(tmp_path):
    path = tmp_path / "town.gpkg"
    streets().to_file(path, layer="roads")
    streets().assign(geometry=streets().centroid).to_file(path, layer="signs")
    assert byway.read(path).info().summary["layer"] == "roads"
    streets()[:1].to_file(path, layer="paths")
    with pytest.raises(byway.InputError, match="`paths` or `roads`: choose with layer="):
        byway.read(path)
    assert byway.read(path, layer="paths").link_count == 1
    assert sorted(file.name for file in tmp_path.iterdir()) == ["town.gpkg"]


def test_a_deleted_record_of_a_shapefile_takes_its_shape_along(tmp_path):
    streets().to_file(tmp_path / "roads.shp")
    table = bytearray((tmp_path / "roads.dbf").read_bytes())
    table[int.from_bytes(table[8:10], "little")] = ord("*")
    (tmp_path / "roads.dbf").write_bytes(table)
    links = byway.read(tmp_path / "roads.shp").links()
    assert (links["cost"].tolist(), links["speed"].tolist()) == ([400, 500], [30, 20])
    (tmp_path / "roads.dbf").unlink()
    with pytest.raises(byway.InputError, match=r"\.dbf"):
        byway.read(tmp_path / "roads.shp")


def write_book(path):
    roads = pd.DataFrame({"from": [1, 2, 1], "to": [2, 3, 3], "minutes": [4, 5.5, 12]})
    trips = pd.DataFrame([[0, 10, 20], [5, 0, None], [2, 3, 0]], [1, 2, 3], [1, 2, 3])
    with pd.ExcelWriter(path) as book:
        roads.assign(note="=1+1, ok").to_excel(
            book, sheet_name="Roads", index=False, startrow=2, startcol=1
        )
        trips.assign(Total=trips.sum(axis=1)).to_excel(book, sheet_name="Trips")
        pd.DataFrame().to_excel(book, sheet_name="Sheet3")
    return trips


def test_a_workbook_holds_the_network_and_its_square_of_trips(tmp_path):
    trips = write_book(tmp_path / "model.xlsx")
    with pytest.raises(byway.InputError, match="`Roads` or `Trips`: choose with sheet="):
        byway.read(tmp_path / "model.xlsx")
    net = byway.read(tmp_path / "model.xlsx", sheet="roads")
    for demand in [tmp_path / "model.xlsx", trips]:
        assert net.scan(demand).summary["base_cost"] == 15 * 4 + 3 * 5.5 + 22 * 9.5


@pytest.mark.parametrize("library", [pd, pl])
def test_durations_in_parquet_are_seconds(tmp_path, library):
    frame = library.DataFrame({"from": [1], "to": [2], "time": [datetime.timedelta(minutes=5)]})
    (frame.to_parquet if library is pd else frame.write_parquet)(tmp_path / "rides.parquet")
    assert byway.read(tmp_path / "rides.parquet").route(1, 2).cost == 300


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [*WRITERS, "model.xlsx"])
def test_a_damaged_file_is_refused_or_read_but_breaks_nothing(tmp_path, name):
    path, chance = tmp_path / name, random.Random(13)
    WRITERS[name](streets(), path) if name in WRITERS else write_book(path)
    whole = path.read_bytes().rstrip()
    for cut in [len(whole) // 3, len(whole) - 9][: 1 if name.endswith("gpkg") else 2]:
        path.write_bytes(whole[:cut])
        with pytest.raises(byway.InputError, match="cut short"):
            byway.read(path, sheet="Roads")
    for _ in range(100):
        damaged, at = bytearray(whole), chance.randrange(len(whole) - 4)
        damaged[at : at + 4] = chance.choice([b"\xff\xff\xff\x7f", chance.randbytes(4)])
        path.write_bytes(damaged)
        try:
            assert byway.read(path, sheet="Roads").link_count > 0
        except byway.InputError as error:
            assert name in str(error)  # noqa: PT017


@pytest.mark.parametrize("member", ["roads.shp", "xl/workbook.xml"])
def test_an_archive_that_unpacks_to_far_more_is_refused(tmp_path, member):
    with zipfile.ZipFile(tmp_path / "packed", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, bytes(40 << 20))
    with pytest.raises(byway.InputError, match="limit"):
        byway.read(tmp_path / "packed")


def test_a_geopackage_runs_no_view(tmp_path):
    streets().to_file(tmp_path / "roads.gpkg")
    database = sqlite3.connect(tmp_path / "roads.gpkg")
    database.executescript(
        "DROP TABLE roads; CREATE VIEW roads AS "
        "WITH RECURSIVE n(geom) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n"
    )
    database.close()
    with pytest.raises(byway.InputError, match="plain tables"):
        byway.read(tmp_path / "roads.gpkg")


@pytest.mark.parametrize("suffix", ["gpkg", "geojson", "parquet"])
def test_scenarios_and_pairs_have_their_lines(tmp_path, suffix):
    layer, out = streets(), tmp_path / f"out.{suffix}"
    read = gpd.read_parquet if suffix == "parquet" else gpd.read_file
    scenarios = {"scenario": ["both", "both"], "link": [1, 2]}
    Network.from_dataframe(layer).scan(scenarios=scenarios).save(out)
    assert read(out).geometry[0] == MultiLineString([*layer.geometry[:2]])

    layer.to_file(tmp_path / "roads.gpkg")
    (tmp_path / "pairs.csv").write_text('origin,destination\n"xy:530050,180000","530300,180400"')
    line = ["route", tmp_path / "roads.gpkg", "--pairs", tmp_path / "pairs.csv", "-o", out]
    subprocess.run([sys.executable, "-m", "byway", *line], check=True)
    assert read(out).geometry[0].length == pytest.approx(550)


def test_a_matrix_of_trips_means_the_same_in_every_form(tmp_path):
    net = Network.from_edges([11, 12], [12, 13], [1, 10])
    rows = pd.DataFrame({"origin": [11, 12], "destination": [12, 13], "trips": [5, 7]})
    pivot = rows.pivot(index="origin", columns="destination", values="trips")
    array = np.array([[0, 5, 0], [0, 0, 7], [0, 0, 0]])
    square = pd.DataFrame(array, [11, 12, 13], [11, 12, 13])
    pivot.to_excel(tmp_path / "pivot.xlsx")
    square.rename(columns=str).to_parquet(tmp_path / "square.parquet")
    masked = np.ma.masked_equal(np.where(array, array, 99), 99)
    as_rows = np.array([[11, 12, 5], [12, 13, 3], [12, 13, 4]])
    frames = [pivot, pivot.rename_axis(None), square, rows.set_axis([4, 9])]
    for demand in [array, masked, as_rows, *frames, *tmp_path.iterdir()]:
        assert net.scan(demand).summary["base_cost"] == 75
    zones = {"id": ["north", "south"], "node": [13, 11]}
    assert net.scan(np.array([[9, 2], [0, 9]]), zones=zones).summary["base_cost"] == 22
    with pytest.raises(byway.InputError, match="2 rows, and there are 3 zones"):
        net.scan(np.ones((2, 2)))
    with pytest.warns(UserWarning, match="the trips are in column `people`"):
        net.scan(rows.rename(columns={"trips": "people"}))


def test_one_geopackage_holds_the_network_its_zones_and_its_floods(tmp_path):
    path = tmp_path / "town.gpkg"
    streets().to_file(path, layer="roads")
    corners = [box(x - 9, 179991, x + 9, 180009) for x in (530000, 530300)]
    gpd.GeoDataFrame({"POP": [1, 2]}, geometry=corners, crs=27700).to_file(path, layer="zones")
    flood = gpd.GeoDataFrame(geometry=[box(530100, 179990, 530110, 180010)], crs=27700)
    flood.assign(name="weir").to_crs(4326).to_file(path, layer="flood")
    net = byway.read(path)
    impact = net.impact(zones=path, size="pop", area=f"{path}:flood")
    assert impact.summary["extra_cost"] == 3 * 600
    with pytest.raises(byway.InputError, match="could be `flood` or `zones`: add a colon"):
        net.without(area=path)
    with pytest.raises(byway.InputError, match="no layer `fire`"):
        net.without(area=f"{path}:fire")
    with pytest.raises(byway.InputError, match="no LineString"):
        byway.read(path, layer="flood")
    with pytest.raises(byway.InputError, match="is an input"):
        Network.from_dataframe(streets()).scan(zones=f"{path}:zones").save(path)


def test_dates_in_parquet_are_carried_along(tmp_path):
    moment = datetime.datetime(1969, 12, 31, 8, 30, 5)
    columns = {"day": [moment.date()], "opens": [moment.time()], "seen": [moment]}
    pd.DataFrame({"from": [1], "to": [2], **columns}).to_parquet(tmp_path / "roads.parquet")
    links = byway.read(tmp_path / "roads.parquet").links()
    assert [links[name][0] for name in columns] == [str(one) for (one,) in columns.values()]
