// Conveniences only: every page works without this.

const RESUBMIT_AFTER_MS = 5000;
const YEAR_SECONDS = 365 * 24 * 3600;
const root = document.documentElement;

for (const radio of document.querySelectorAll("[name=language]")) {
  radio.addEventListener("change", () => {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    const attributes = `Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax${secure}`;
    // biome-ignore lint/suspicious/noDocumentCookie: older phones lack cookieStore
    document.cookie = `${root.dataset.languageCookie}=${radio.value}; ${attributes}`;
    root.lang = radio.value;
    document.title = document.querySelector("title").dataset[radio.value];
  });
}

for (const group of document.querySelectorAll(".writes")) {
  const all = group.querySelector("[role=switch]");
  const boxes = [...group.querySelectorAll("[name=scope]")];
  const follow = () => {
    all.checked = boxes.every((box) => box.checked);
  };
  group.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    follow();
  });
  follow();
  all.parentElement.hidden = false;
}

for (const button of document.querySelectorAll(".copy button")) {
  const text = button.previousElementSibling;
  button.addEventListener("click", async () => {
    // Where the browser refuses to copy, the text is left selected.
    getSelection().selectAllChildren(text);
    await navigator.clipboard.writeText(text.textContent);
    for (const other of document.querySelectorAll(".copied")) other.classList.remove("copied");
    button.classList.add("copied");
  });
  button.hidden = !navigator.clipboard;
}

// A second tap while the first is on its way would send the form again.
let submitted = -Infinity;
addEventListener("submit", (event) => {
  if (event.submitter?.hidden) return;
  if (event.timeStamp - submitted < RESUBMIT_AFTER_MS) event.preventDefault();
  else submitted = event.timeStamp;
});

// Back can bring a page out of the browser's memory, showing what is no longer so.
addEventListener("pageshow", (event) => event.persisted && location.reload());
