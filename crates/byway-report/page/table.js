// The rows, a page at a time. The table is one tab stop, and keeps the focus while its rows change.

import { data, figures, named, titles } from "./data.js";
import { byId, capitalised, html } from "./elements.js";
import { isCut, shown } from "./rows.js";
import { change, rankings, state } from "./state.js";
import { about } from "./units.js";

const PAGE_ROWS = 50;
const STEPS = {
  ArrowDown: 1,
  ArrowUp: -1,
  ArrowRight: PAGE_ROWS,
  ArrowLeft: -PAGE_ROWS,
  PageDown: PAGE_ROWS,
  PageUp: -PAGE_ROWS,
  End: Infinity,
  Home: -Infinity,
};

/** A phone has room for no figure but the measure. */
const kindOf = (column) => (column && column.name !== state.measure ? "lesser" : "");

export class RowTable {
  #page = 0;

  constructor() {
    byId("rows").hidden = false;
    this.grid = document.querySelector("table");
    this.grid.onkeydown = (event) => this.#press(event);
    byId("previous").onclick = () => this.#turnTo(this.#page - 1);
    byId("next").onclick = () => this.#turnTo(this.#page + 1);
  }

  /** Lists `rows`, on the page of the selection if it `follows` that and on the first otherwise. */
  show(rows, follows) {
    const ranking = rankings.find(({ columns }) => columns.includes(state.measure));
    this.rows = rows;
    this.columns = ranking && !ranking.is_of_infinite ? ranking.columns.map(named) : figures;
    this.grid.tHead.replaceChildren(html("tr", {}, ...[null, ...this.columns].map(heading)));
    this.#turnTo(
      follows ? Math.floor(Math.max(rows.indexOf(state.row), 0) / PAGE_ROWS) : 0,
      follows,
    );
  }

  #press(event) {
    if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [{ rows }, first] = [this, this.#page * PAGE_ROWS];
    const place = rows.indexOf(state.row);
    const isOnPage = place >= first && place < first + PAGE_ROWS;
    const next = isOnPage ? place + STEPS[event.key] : first;
    if (rows.length > 0) change({ row: rows[Math.max(0, Math.min(next, rows.length - 1))] }, this);
  }

  #turnTo(page, keepsPlace) {
    const [first, count] = [page * PAGE_ROWS, this.rows.length];
    if (first < 0 || (first > 0 && first >= count)) return;
    this.#page = page;
    const rows = this.rows.slice(first, first + PAGE_ROWS);
    this.grid.tBodies[0].replaceChildren(...rows.map((row) => this.#line(row)));
    const range = `${about(first + 1)}–${about(first + rows.length)} of ${about(count)}`;
    byId("range").textContent = count > 0 ? range : "No match";
    // A button that is really disabled would drop the focus.
    byId("previous").ariaDisabled = page === 0;
    byId("next").ariaDisabled = first + PAGE_ROWS >= count;
    const [scroller, line] = [byId("scroller"), byId(`row-${state.row}`)];
    this.grid.setAttribute("aria-activedescendant", line?.id ?? "");
    if (!keepsPlace || !line) {
      scroller.scrollTop = 0;
      return;
    }
    const belowHead = line.offsetTop - this.grid.tHead.offsetHeight;
    const aboveFoot = line.offsetTop + line.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.min(belowHead, Math.max(aboveFoot + 1, scroller.scrollTop));
  }

  #line(row) {
    const line = html(
      "tr",
      { id: `row-${row}`, "aria-selected": row === state.row },
      html("th", { scope: "row" }, titles[row], " ", html("small", {}, data.notes[row])),
      ...this.columns.map((column) => html("td", { class: kindOf(column) }, shown(column, row))),
    );
    line.classList.toggle("cut", isCut(row));
    line.onclick = () => change({ row }, this);
    return line;
  }
}

/** A heading, which sorts by its column, or without one in the answer's own order. */
function heading(column) {
  const noun = state.grouped ? "road" : data.noun;
  const cell = html(
    "th",
    { scope: "col", class: kindOf(column) },
    column?.heading ?? capitalised(noun),
  );
  const isSorted = column
    ? column.name === state.measure && state.order !== "own"
    : state.order === "own";
  if (isSorted) cell.ariaSort = state.order === "most" ? "descending" : "ascending";
  const order = isSorted && state.order === "most" ? "least" : "most";
  cell.onclick = () => change(column ? { measure: column.name, order } : { order: "own" });
  return cell;
}
