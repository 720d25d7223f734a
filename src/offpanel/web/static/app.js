// What a page does, apart from its forms and its live stream.
import "./covers.js"; // First, so that a menu has its names back before its choice is restored.
import "./forms.js";
import "./charts.js";
import "./progress.js";
import { connect } from "./live.js";

const root = document.documentElement;

function switchTheme() {
  const dark = (root.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  localStorage.setItem("theme", (root.dataset.theme = dark ? "light" : "dark"));
  document.dispatchEvent(new Event("themed"));
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const { least, most } = input.dataset;
  const now = parseInt(input.value || input.placeholder, 10) || 0;
  const next = Math.min(most, Math.max(least, now + Number(button.dataset.step)));
  input.value = next === (parseInt(input.placeholder, 10) || 0) ? "" : next;
  if (!input.checkVisibility()) button.parentElement.querySelector("button").focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function fill(button) {
  const input = button.form.elements[button.dataset.fills];
  input.value = button.value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function copy(button) {
  // The clipboard API is only for https and localhost.
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = "Copied";
}

const buttons = { step, fills: fill, copy, "theme-switch": switchTheme, print: () => print() };

document.addEventListener("click", (event) => {
  for (const [name, act] of Object.entries(buttons)) {
    const button = event.target.closest(`[data-${name}]`);
    if (button) act(button);
  }
});

// A filter changes the address, and the stream for the new address brings the page.
let typing;
function filter(event) {
  const form = event.target.closest("form[data-filter]");
  if (!form) return;
  event.preventDefault();
  clearTimeout(typing);
  typing = setTimeout(() => {
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    for (const { name, value } of document.querySelectorAll("[data-stays-listed]:checked")) query.append(name, value);
    history.replaceState(null, "", `${location.pathname}?${query}`);
    connect();
  }, 120);
}
document.addEventListener("input", filter);
document.addEventListener("submit", filter);

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.adds || !target.value) return;
  const lines = target.form.elements[target.dataset.adds];
  lines.value = `${lines.value.trim()}\n${target.value}`.trim();
  target.value = "";
});

document.addEventListener("input", ({ target: { form, name, value } }) => {
  if (name !== "system") return;
  for (const field of form.querySelectorAll("[data-game]")) field.hidden = field.dataset.game !== value;
});

document.querySelector(".picker [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
