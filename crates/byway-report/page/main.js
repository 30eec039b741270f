// Puts the parts on the page, and keeps them in step with the state.

import { Chart } from "./chart.js";
import { setUpControls } from "./controls.js";
import { allRows, data, figures, keys } from "./data.js";
import { details } from "./details.js";
import { download } from "./download.js";
import { byId } from "./elements.js";
import { NetworkMap } from "./map.js";
import { keptRows, listedRows } from "./rows.js";
import { Shading } from "./shading.js";
import { change, state, watch } from "./state.js";
import { RowTable } from "./table.js";

const hasChart = data.alongRoute
  ? data.route.links.length > (keys.link ? 0 : 1)
  : !data.map && allRows.length > 1 && figures.length > 0;
document.body.classList.toggle("mapless", !data.map);

const map = data.map ? new NetworkMap() : null;
const chart = hasChart ? new Chart() : null;
const table = allRows.length > 0 ? new RowTable() : null;
const updateControls = setUpControls();
let kept;

function shade() {
  kept = keptRows();
  if (!kept.includes(state.row)) state.row = null;
  const shading = new Shading();
  byId("legend").replaceChildren(...(map || chart ? shading.legend(kept) : []));
  for (const part of [map, chart]) part?.shade(shading, kept);
}

function list(follows) {
  byId("details").replaceChildren(...details(state.row, map));
  table?.show(listedRows(kept), follows);
  chart?.select();
}

watch((changes, source) => {
  const names = Object.keys(changes);
  if (names.every((name) => name === "at")) return;
  updateControls(source);
  if (names.some((name) => name !== "row")) shade();
  // Each list opens on its own worst row.
  if (source === byId("lists")) return change({ row: kept[0] ?? null }, table);
  const isSelection = "row" in changes;
  list(isSelection);
  map?.select(isSelection && source !== map && source !== location);
  if (source === location) map?.view.moveTo(state.at);
  else if (isSelection) byId("details").closest("main").scrollIntoView({ block: "nearest" });
});

byId("download").onclick = () => download(listedRows(kept));
updateControls();
shade();
list(true);
map?.open();
