// Sorting and filtering of the front's table, and details on hover. The page reads well without any of it.
"use strict";
(function () {
  const table = document.getElementById("designs");
  if (!table) return;
  const heads = Array.from(table.tHead.rows[0].cells);
  const rows = Array.from(table.tBodies[0].rows); // a plot's data-row counts in this first order
  const ownText = (cell) => Array.from(cell.childNodes, (node) => node.nodeValue || "").join("").trim();
  const names = heads.map(ownText);
  const texts = rows.map((row) => Array.from(row.cells, ownText));

  // "512KiB" and "1.5" are numbers; anything else is NaN.
  function number(text) {
    const parts = /^(-?[\d.]+(?:e[-+]?\d+)?)(?:([kmg])i?)?b?$/i.exec(text);
    return parts ? parts[1] * 1024 ** " kmg".indexOf((parts[2] || " ").toLowerCase()) : NaN;
  }

  function compare(a, b) {
    const difference = number(a) - number(b);
    return Number.isNaN(difference) ? a.localeCompare(b, "en", { sensitivity: "base" }) : difference;
  }

  function sortBy(column) {
    const sign = heads[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const order = rows.map((_, i) => i).sort((i, j) => sign * compare(texts[i][column], texts[j][column]));
    table.tBodies[0].replaceChildren(...order.map((i) => rows[i]));
  }

  // "area<30" compares a column, named in full or by its start; any other term is text to look for.
  function condition(term) {
    const parts = /^(\w+)(<=|>=|!=|<|>|=)(.+)$/.exec(term);
    const lower = names.map((name) => name.toLowerCase());
    const column = !parts ? -1 : lower.includes(parts[1]) ? lower.indexOf(parts[1]) : lower.findIndex((name) => name.startsWith(parts[1]));
    if (column < 0) return (i) => rows[i].textContent.toLowerCase().includes(term);
    const signs = parts[2] === "!=" ? "<>" : parts[2];
    return (i) => signs.includes("<=>"[1 + Math.sign(compare(texts[i][column], parts[3]))]);
  }

  function filter(query) {
    const terms = query.toLowerCase().replace(/\s*([<>!=]+)\s*/g, "$1").split(/[\s,]+/).filter(Boolean);
    const conditions = terms.map(condition);
    rows.forEach((row, i) => (row.hidden = !conditions.every((holds) => holds(i))));
    for (const dot of document.querySelectorAll("circle[data-row]"))
      dot.classList.toggle("filtered", rows[dot.dataset.row - 1].hidden);
    document.getElementById("matches").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} designs`;
  }

  const tip = document.body.appendChild(Object.assign(document.createElement("div"), { id: "tip", hidden: true }));

  function hover(event) {
    const cells = texts[event.target.getAttribute("data-row") - 1];
    tip.hidden = !cells;
    if (!cells) return;
    const unit = (column) => (heads[column].querySelector("small") || { textContent: "" }).textContent;
    tip.textContent = cells.flatMap((text, column) => (text ? `${names[column]}: ${text} ${unit(column)}` : [])).join("\n");
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8))}px`;
  }

  heads.forEach((head, column) => {
    head.tabIndex = 0;
    head.addEventListener("click", () => sortBy(column));
    head.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(column));
  });
  document.getElementById("filter").addEventListener("input", (event) => filter(event.target.value));
  document.getElementById("controls").hidden = false;
  document.body.addEventListener("mouseover", hover);
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((details) => (details.open = true)));
  filter("");
})();
