// Forms: previews as they are typed in, posting once, and keeping what was typed through an update.
const DOUBLE_TAP = 600;
const FINGER = 24;
const RETRIES = [300, 1_000, 3_000];
const NO_ANSWER = "No answer came. Check the Wi-Fi and press it again: it will not be posted twice.";
const toast = document.getElementById("toast");
const states = new WeakMap();
const edited = new Set();

const stateOf = (form) => states.get(form) ?? states.set(form, {}).get(form);
const outcomeOf = (form) => document.getElementById(`${form.getAttribute("id")}-outcome`);
const isBox = (control) => ["checkbox", "radio"].includes(control.type);
const controlsOf = (form) => [...form.querySelectorAll("[name]:not([type=hidden], [type=file], button)")];

function preview(form) {
  for (const follower of form.querySelectorAll("[data-follows]")) htmx.trigger(follower, "preview", {}, false);
}

let lastChosen = 0;
document.addEventListener("input", ({ target: { form, type } }) => {
  if (!form) return;
  if (type === "radio") lastChosen = Date.now();
  const state = stateOf(form);
  edited.add(form);
  state.posted = 0;
  // A question about the old values no longer stands.
  if (form.querySelector(".ask")) outcomeOf(form).replaceChildren();
  clearTimeout(state.timer);
  state.timer = setTimeout(() => preview(form), 90);
});

document.addEventListener("reset", ({ target: form }) => {
  edited.delete(form);
  outcomeOf(form)?.replaceChildren();
});

// What was typed is kept by name, since an update can reorder a list of choices. Menus that share one have ids.
function typedIn(form, names) {
  const controls = controlsOf(form).filter(({ name }) => !names || names.includes(name));
  const key = (control) => (isBox(control) ? `${control.name}=${control.value}` : control.id || control.name);
  const typed = new Map(controls.map((control) => [key(control), isBox(control) ? control.checked : control.value]));
  return () => {
    for (const control of controlsOf(form).filter((control) => typed.has(key(control)))) {
      const property = isBox(control) ? "checked" : "value";
      if (control[property] !== typed.get(key(control))) control[property] = typed.get(key(control));
    }
  };
}

let restores = [];
let spotlit;
let lastSent = 0;
document.addEventListener("redrawing", () => (restores = [...edited].map((form) => typedIn(form))));
document.addEventListener("redrawn", () => {
  for (const restore of restores) restore();
  for (const form of document.forms) {
    const answered = form.querySelector("[data-follows][hx-morph-skip]");
    if (answered && !stateOf(form).posted && !stateOf(form).busy) preview(form);
  }
  // An answer to a tapped question may no longer be true.
  for (const answer of document.querySelectorAll(".tap > .outcome > .report")) answer.remove();
  // What this reader's own action brought about, such as a roll, comes into view.
  const news = document.querySelector("[data-spotlight]");
  if (news?.dataset.spotlight !== spotlit && Date.now() - lastSent < 3_000) news?.scrollIntoView({ block: "nearest" });
  spotlit = news?.dataset.spotlight;
  for (const form of edited) if (!form.isConnected) edited.delete(form);
});

// An update can put another button, such as the next row's, under the second half of a double tap.
let touched, touchedAgain;
document.addEventListener("pointerdown", ({ pointerType, x, y }) => {
  const at = Date.now();
  touchedAgain = touched && at - touched.at < DOUBLE_TAP && Math.hypot(x - touched.x, y - touched.y) < FINGER;
  touched = pointerType === "touch" && { at, x, y };
});
document.addEventListener("click", (event) => {
  // A mouse counts its own clicks, and a key makes none.
  const second = event.detail > 1 || (event.detail && touchedAgain);
  if (second && event.target.closest("[hx-post] button")?.type === "submit") event.preventDefault();
});

async function persistently(address, request) {
  for (const pause of RETRIES) {
    try {
      return await fetch(address, request);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return fetch(address, request);
}

const on = (name, act) =>
  document.addEventListener(`htmx:${name}`, (event) => {
    const { ctx } = event.detail;
    if (ctx?.sourceElement.matches("form")) act(ctx.sourceElement, ctx, event);
  });

on("config:request", (form, ctx, event) => {
  const state = stateOf(form);
  if (state.busy || Date.now() - state.posted < DOUBLE_TAP) return event.preventDefault();
  // The key changes only once the server has answered, so a retry is known for what it is.
  state.key ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  state.busy = true;
  lastSent = Date.now();
  ctx.request.body.set("_once", state.key);
  // A second button can send the same fields to another command.
  ctx.request.action = ctx.request.submitter?.getAttribute("formaction") ?? ctx.request.action;
  ctx.fetch = persistently;
  clearTimeout(state.timer);
  for (const follower of form.querySelectorAll("[data-follows]")) htmx.trigger(follower, "htmx:abort", {}, false);
});

on("before:response", async (form, { response: { raw } }, event) => {
  const name = raw.headers.get("Content-Disposition")?.split("''")[1];
  if (!name) return;
  event.preventDefault();
  outcomeOf(form).replaceChildren();
  const href = URL.createObjectURL(await raw.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
});

on("after:request", (form, ctx, event) => {
  if (!ctx.response.headers.has("Offpanel-Done")) return;
  event.preventDefault();
  Object.assign(stateOf(form), { key: null, posted: Date.now() });
  // What was refused a moment ago may be what this has just put right.
  for (const refusal of document.querySelectorAll(".outcome > .refusal:not(.gentle, .unanswered)")) refusal.remove();
  const keep = form.dataset.keep?.split(" ").filter(Boolean) ?? [];
  const restore = typedIn(form, keep);
  form.reset();
  restore();
  if (keep.length) edited.add(form);
  for (const follower of form.querySelectorAll("[data-follows]")) {
    if (follower !== outcomeOf(form) || follower.matches("[hx-trigger*=load]")) htmx.trigger(follower, "preview", {}, false);
  }
  const quiet = "quiet" in form.dataset && !ctx.text.includes("tone-warning");
  htmx.swap({ text: quiet ? "" : ctx.text, target: toast, swap: "innerHTML", sourceElement: document.body });
});

on("finally:request", (form) => (stateOf(form).busy = false));

on("error", (form) => {
  const message = Object.assign(document.createElement("p"), { className: "refusal unanswered", role: "alert" });
  message.textContent = NO_ANSWER;
  outcomeOf(form).replaceChildren(message);
  outcomeOf(form).setAttribute("hx-morph-skip", "");
});

// An answer to what was typed is not the server's to overwrite in an update.
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (!target.matches?.(".outcome")) return;
  target.setAttribute("hx-morph-skip", "");
  // That it cannot be done a second time would read as if the first had failed.
  const form = target.closest("form");
  if (form && target === outcomeOf(form) && stateOf(form).posted) target.querySelector(".gentle")?.remove();
  const tapped = Date.now() - lastChosen < 1_000 && target.closest("[data-in-view]");
  (target.querySelector("[role=alert], .ask, .tap > .outcome > .report") || tapped || null)?.scrollIntoView({ block: "nearest" });
});

// A receipt stays until the reader moves on.
const dismiss = () => toast.replaceChildren();
document.addEventListener("pointerdown", ({ target }) => toast.contains(target) || dismiss());
document.addEventListener("input", dismiss);
document.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && dismiss());
document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
