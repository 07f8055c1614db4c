// Every page works without this. It searches as you type, keeps an open page
// current, and copies commands.
"use strict";

const TYPING_PAUSE = 120; // ms before a search is sent
const NEW_SEARCH_AFTER = 1500; // ms of rest, after which Back returns to a search
const REFRESH_EVERY = 15000; // ms

const byId = (id) => document.getElementById(id);
const say = (text) => (byId("spoken").textContent = text);
const here = () => location.pathname + location.search;
const openedWhileDown = document.querySelector("[data-down]") !== null; // so it lacks its forms
let shown; // the address whose content is on the page
let loading;

// load fetches a page, and returns null if it was overtaken or there is no server.
async function load(address) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  try {
    const response = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    byId("offline").hidden = response.status !== 403; // a later run has taken the port
    return response.status === 403 ? null : { page, address: response.url, ok: response.ok };
  } catch {
    if (!signal.aborted) byId("offline").hidden = false;
    return null;
  }
}

function swap(page) {
  for (const old of document.querySelectorAll("[data-swap]")) {
    const fresh = page.getElementById(old.id);
    if (!fresh) continue;
    reveal(fresh);
    for (const details of old.querySelectorAll("details[id]")) page.getElementById(details.id)?.toggleAttribute("open", details.open);
    if (fresh.outerHTML !== old.outerHTML) keepingFocus(() => old.replaceWith(fresh));
  }
  document.title = page.title;
}

// keepingFocus finds the focused control again, by its place within the nearest id.
function keepingFocus(replace) {
  const controls = (root) => [...(root?.querySelectorAll("a, button, summary") ?? [])];
  const focused = document.activeElement;
  const around = focused.parentElement?.closest("[id]");
  const place = controls(around).indexOf(focused);
  replace();
  if (!focused.isConnected) controls(byId(around.id))[place]?.focus({ preventScroll: true });
}

function reveal(root) {
  for (const button of root.querySelectorAll("[data-copy], [data-close]")) button.hidden = false;
}

async function go(address, asNewEntry) {
  const loaded = await load(address);
  if (!loaded) return;
  if (loaded.address !== location.href) history[asNewEntry ? "pushState" : "replaceState"](null, "", loaded.address);
  shown = here();
  swap(loaded.page);
  say(byId("summary")?.textContent ?? "");
}

function searchAsYouType(form) {
  let timer;
  let last = 0;
  const search = (deliberate) => {
    const fields = [...new FormData(form)].filter(([, value]) => value !== "");
    go("search?" + new URLSearchParams(fields), deliberate || Date.now() - last > NEW_SEARCH_AFTER);
    last = Date.now();
  };
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    if (target.dataset.hint) form.elements.q.placeholder = target.dataset.hint;
    if (target.name === "q") timer = setTimeout(search, TYPING_PAUSE, false);
    else search(true);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    search(false);
  });
  form.autocomplete = "off"; // or Back would restore the fields of a later search
}

// refresh leaves alone a page that somebody is selecting from.
async function refresh() {
  const busy = () => !getSelection().isCollapsed || document.querySelector(".switcher[open]");
  if (document.hidden || busy() || !document.querySelector("[data-refresh]")) return;
  const loaded = await load(here());
  if (loaded?.ok && openedWhileDown) location.reload();
  else if (loaded && !busy()) swap(loaded.page);
}

async function copy(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    say((button.textContent = "Copied"));
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    getSelection().selectAllChildren(code);
    say("Selected, ready to copy");
  }
}

async function showMore(link) {
  const rows = () => document.querySelectorAll("#live .rows > li");
  const before = rows().length;
  await go(link.href, false);
  rows()[before]?.querySelector("a")?.focus();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!target.closest(".switcher")) document.querySelector(".switcher").open = false;
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-close]")) byId("notice").remove();
  if (target.matches("[data-in-place]") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    showMore(target);
  }
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const switcher = document.querySelector(".switcher[open]");
  if (key === "Escape" && switcher) {
    switcher.open = false;
    switcher.firstElementChild.focus();
  } else if (key === "Enter" && !event.shiftKey && !event.isComposing && target.matches("[data-enter-sends]")) {
    event.preventDefault();
    target.form.requestSubmit();
  } else if (key === "/" && !event.ctrlKey && !event.metaKey && !target.matches("input, textarea, select")) {
    event.preventDefault();
    if (byId("q")) byId("q").select();
    else location.assign("search");
  }
});

addEventListener("popstate", () => here() !== shown && location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload()); // it may predate a change
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_EVERY);

const address = new URL(location);
if (address.searchParams.has("notice")) {
  address.searchParams.delete("notice");
  history.replaceState(null, "", address);
}
shown = here();
reveal(document);
document.querySelectorAll("[data-typing]").forEach(searchAsYouType);
addEventListener("load", () => {
  document.querySelector("details:target")?.toggleAttribute("open", true);
  const refused = document.querySelector("[data-refused] :is(textarea, [name=pattern])");
  if (refused) refused.focus();
  else if (!location.hash) byId("notice")?.focus(); // with one, Tab goes on from where the change was made
  if (byId("notice") && document.activeElement !== byId("notice")) say(byId("notice").firstElementChild.textContent);
});
