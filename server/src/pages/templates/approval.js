// The approval page's search and live count. Its ticks work without this.

/** A search opens the folds around its matches only if there are few enough to draw at once. */
const MAX_UNFOLDED_MATCHES = 200;

const approval = document.querySelector("form.approval");
if (approval?.querySelector("[name=i]")) followTicks(approval);

/** @param {HTMLFormElement} form */
function followTicks(form) {
  const groups = [...form.querySelectorAll(".group")].map((card) => ({
    card,
    box: card.querySelector("[name=g]"),
    tally: card.querySelector(".ticked"),
    items: [...card.querySelectorAll("[name=i]")].map((box) => ({ box, row: box.closest("li"), isShown: true })),
  }));
  const items = groups.flatMap((group) => group.items);
  const approve = form.querySelector("[value=approve]");

  const update = () => {
    const counts = new Map();
    for (const { card, box, tally, items } of groups) {
      const ticked = items.filter((item) => item.box.checked).length;
      box.checked = ticked > 0;
      box.indeterminate = ticked > 0 && ticked < items.length;
      if (tally) tally.textContent = ticked < items.length ? `${ticked.toLocaleString("en")} / ` : "";
      counts.set(card.dataset.action, (counts.get(card.dataset.action) ?? 0) + ticked);
    }
    showCounts(approve, counts);
    const unticked = items.filter((item) => !item.box.checked).map((item) => item.box.value);
    withSessionStorage((storage) => storage.setItem(form.action, JSON.stringify(unticked)));
  };
  const tickShown = (among, checked) => {
    for (const item of among) if (item.isShown) item.box.checked = checked;
    update();
  };

  form.addEventListener("change", ({ target }) => {
    const group = groups.find(({ box }) => box === target);
    const hasTick = group?.items.some((item) => item.isShown && item.box.checked);
    if (group) tickShown(group.items, !hasTick);
    else if (target.name === "i") update();
  });
  for (const button of form.querySelectorAll("[data-tick]")) {
    button.addEventListener("click", () => tickShown(items, button.dataset.tick === "all"));
  }

  // A phone reloads a tab that was left for a while, and the ticks should outlast that.
  const unticked = new Set(withSessionStorage((storage) => JSON.parse(storage.getItem(form.action))));
  for (const group of groups) {
    for (const { box } of group.items) if (!group.box.checked || unticked.has(box.value)) box.checked = false;
  }
  update();
  form.classList.remove("static");
  const finder = form.querySelector(".finder");
  if (finder) followSearch(finder, groups);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Map<string, number>} counts ticked items by action
 */
function showCounts(button, counts) {
  const parts = [...button.querySelectorAll("[data-action]")];
  for (const part of parts) {
    const count = counts.get(part.dataset.action);
    part.hidden = count === 0;
    for (const label of part.children) {
      label.textContent = label.dataset[count === 1 ? "one" : "many"].replace("{n}", count.toLocaleString("en"));
    }
  }
  button.disabled = parts.every((part) => part.hidden);
  const removes = parts.some((part) => !part.hidden && "removes" in part.dataset);
  button.classList.toggle("removes", removes);
}

/**
 * @param {HTMLElement} finder
 * @param {{card: HTMLElement, items: {row: HTMLElement, isShown: boolean, text?: string}[]}[]} groups
 */
function followSearch(finder, groups) {
  const [input, found] = [finder.querySelector("input"), finder.querySelector("[role=status]")];
  const fold = (text = "") => text.normalize("NFKC").toLowerCase();
  input.addEventListener("input", () => {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    for (const { card, items } of groups) {
      const textOf = (sides) => fold([...card.querySelectorAll(sides)].map((side) => side.textContent).join(" "));
      const [whole, withoutBefore] = [textOf(".shared .side"), textOf(".shared .side:not(.before)")];
      for (const item of items) {
        item.text ??= fold(item.row.textContent);
        // The shared box may be one store's example, so it speaks only for what a row does not have of its own.
        const shared = "own" in item.row.dataset ? "" : item.row.childElementCount > 1 ? withoutBefore : whole;
        const isShown = words.every((word) => item.text.includes(word) || shared.includes(word));
        if (isShown !== item.isShown) item.row.hidden = !isShown;
        item.isShown = isShown;
      }
      card.hidden = !items.some((item) => item.isShown);
    }
    const matches = groups.reduce((sum, { items }) => sum + items.filter((item) => item.isShown).length, 0);
    for (const { card } of groups) {
      const rest = card.querySelector(".rest");
      if (rest) rest.open = words.length > 0 && matches <= MAX_UNFOLDED_MATCHES;
    }
    for (const number of found.querySelectorAll("b")) number.textContent = matches.toLocaleString("en");
    finder.classList.toggle("searching", words.length > 0);
  });
  finder.hidden = false;
}

/**
 * A browser may forbid storage, and then the ticks are simply not kept.
 * @param {(storage: Storage) => unknown} use
 */
function withSessionStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
