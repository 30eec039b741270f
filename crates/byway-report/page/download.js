// The rows of the table as a CSV file.

import { columns, data, linkId, nodeId, titles } from "./data.js";
import { html } from "./elements.js";
import { isCost } from "./units.js";

/** A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. */
function textCell(text) {
  const isFormula = /^['\s]*[=+\-@＝＋－＠]/.test(text) && Number.isNaN(Number(text));
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

const CELLS = {
  node: (node) => textCell(nodeId(node) ?? ""),
  link: (link) => textCell(linkId(link)),
  number: (number) => number ?? "",
};

export function download(rows) {
  const written = columns.filter(({ kind }) => kind in CELLS);
  const heading = ({ name, unit }) =>
    isCost(unit) && data.unit ? `${name}_${data.unit.many}` : name;
  const cells = (row) => [
    ...[titles[row], data.notes[row]].map(textCell),
    ...written.map(({ kind, values }) => CELLS[kind](values[row])),
  ];
  const lines = [["name", "note", ...written.map(heading)].map(textCell), ...rows.map(cells)];
  // Excel takes the file for UTF-8 only if it starts with this mark.
  const file = new Blob(["\ufeff", ...lines.map((line) => `${line}\r\n`)], { type: "text/csv" });
  html("a", { href: URL.createObjectURL(file), download: "rows.csv" }).click();
}
