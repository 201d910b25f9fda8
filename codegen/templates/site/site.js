// @ts-check
// The theme switch, the phone's menu and the search. Loaded before the page is drawn, so a chosen theme never flashes.

/** @typedef {{name: string, path: string, title: Record<string, string>, text: string}} SearchEntry */

const page = document.documentElement;
const MAX_RESULTS = 20;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function part(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @returns {void} */
function switchTheme() {
  const wasDark = page.dataset.theme ? page.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = wasDark ? "light" : "dark";
  localStorage.setItem("theme", page.dataset.theme);
}

/**
 * Makes alike what people type for one word: either width, either case, either kana, with or without Vietnamese
 * accents, and a tool's name with dots or underscores.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/đ/g, "d")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/\./g, "_");
}

/**
 * The entries that hold every word, those that hold them in a name or title first.
 * @param {SearchEntry[]} index
 * @param {string} query
 * @returns {SearchEntry[]}
 */
function find(index, query) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const scored = index.map((entry) => {
    const [name, title, text] = [entry.name, Object.values(entry.title).join("\n"), entry.text].map(fold);
    // An error's title is a whole sentence, and says less about it than a tool's does.
    const titleScore = entry.path.startsWith("tools/") ? 4 : 2;
    const scores = words.map((word) =>
      name === word ? 16 : name.includes(word) ? 8 : title.includes(word) ? titleScore : Number(text.includes(word)),
    );
    return { entry, score: scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 0) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

/**
 * @param {SearchEntry} entry
 * @returns {HTMLAnchorElement}
 */
function resultLink(entry) {
  const link = document.createElement("a");
  link.href = page.dataset.home + entry.path;
  link.append(Object.assign(document.createElement("code"), { textContent: entry.name }), entry.title[page.lang]);
  return link;
}

/**
 * @param {SearchEntry[]} index
 * @returns {void}
 */
function setUpSearch(index) {
  const box = part(document, ".search", HTMLElement);
  const input = part(box, "input", HTMLInputElement);
  const results = part(box, "#results", HTMLElement);
  const show = () => {
    results.replaceChildren(...find(index, input.value).slice(0, MAX_RESULTS).map(resultLink));
    results.hidden = input.value.trim() === "";
  };
  input.addEventListener("input", show);
  input.addEventListener("focus", show);
  box.addEventListener("keydown", (event) => {
    // While Japanese is being converted, Enter and the arrows belong to the input method.
    if (event.isComposing || event.keyCode === 229) return;
    const stops = [input, ...results.querySelectorAll("a")];
    const here = stops.indexOf(/** @type {HTMLAnchorElement} */ (document.activeElement));
    if (event.key === "ArrowDown") stops[here + 1]?.focus();
    else if (event.key === "ArrowUp") stops[here - 1]?.focus();
    else if (event.key === "Enter" && here === 0) stops[1]?.click();
    else if (event.key === "Escape") results.hidden = true;
    else return;
    event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    if (event.target !== input) results.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement?.matches("input, textarea, select")) return;
    event.preventDefault();
    input.focus();
  });
}

document.addEventListener("DOMContentLoaded", () => {
  const menu = part(document, "#menu", HTMLButtonElement);
  /** @param {boolean} isOpen */
  const setMenu = (isOpen) => menu.setAttribute("aria-expanded", String(isOpen));
  menu.addEventListener("click", () => setMenu(menu.ariaExpanded !== "true"));
  part(document, "#side", HTMLElement).addEventListener("click", () => setMenu(false));
  part(document, "#theme", HTMLButtonElement).addEventListener("click", switchTheme);
  // @ts-expect-error: search-index.js declares it.
  setUpSearch(SEARCH_INDEX);
});

// Last, because it throws where storage is blocked.
page.dataset.theme = localStorage.getItem("theme") ?? "";
