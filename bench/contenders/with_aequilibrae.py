"""AequilibraE, by biconjugate Frank-Wolfe, the best of its methods."""

import numpy as np
import pandas as pd
from aequilibrae.matrix import from_dict
from aequilibrae.routing import Network
from aequilibrae.traffic import TrafficAssignment, TrafficClass
from aequilibrae.traffic.vdf import bpr

from bench.contenders.measure import answer, timed
from bench.inputs.parsing import read_trips, tntp_number, tntp_rows
from bench.task import Task


def equilibrium(task: Task) -> None:
    file, zones = task.network.file, np.arange(task.network.zones) + 1
    tails, heads, capacity, length, time, b, power, _, toll = tntp_rows(file).T
    fixed = length * tntp_number(file, "DISTANCE FACTOR") + toll * tntp_number(file, "TOLL FACTOR")
    links = pd.DataFrame({"a_node": tails, "b_node": heads, "direction": 1}, dtype=int)
    # It refuses a time of 0, and a power below 1 even where `b` is 0.
    links = links.assign(time=np.maximum(time, 1e-9), b=b, power=np.where(b, power, 1))
    links = links.assign(link_id=links.index + 1, capacity=capacity, fixed=fixed, modes="c")
    trips = read_trips(str(task.network.trips), len(zones))
    np.fill_diagonal(trips, 0)
    cars = TrafficClass(
        mode="c",
        cost="time",
        fixed_cost_field="fixed",
        demand=from_dict({"trips": trips}, zones),
        graph_options={"block_centroid_flows": task.network.no_through > 0},
    )
    assignment = TrafficAssignment(
        network=Network(links, centroids=zones),
        classes=[cars],
        time_field="time",
        capacity_field="capacity",
        vdf=bpr,
        name_mapping={"alpha": "b", "beta": "power"},
        algorithm="bfw",
    )
    found = timed("query", lambda: assignment.execute(max_iterations=10**6, rgap=1e-6))
    flows = found.loc[links["link_id"], "PCE_tot"].to_numpy()
    answer("query", [flows @ (fixed + time * (1 + b * (flows / capacity) ** power))])
