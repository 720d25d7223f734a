// Keeps the page up to date. The server sends it whole whenever it would look different.
const SILENCE = 25_000;
const RETRY = 1_500;
const BLINK = 700;
let stream, timer;

const page = () => document.getElementById("page");

function say(state) {
  document.documentElement.dataset.live = state;
  document.getElementById("offline").hidden = state !== "lost";
}

function heard() {
  say("on");
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

function lost({ data } = {}) {
  disconnect();
  say("lost");
  document.getElementById("why").textContent = data ?? "This page may be out of date.";
  timer = setTimeout(connect, RETRY);
}

// Turning sharing on or off drops every stream for a moment, which is not worth an alarm.
function dropped() {
  if (document.documentElement.dataset.live !== "on") return lost();
  disconnect();
  say("off");
  timer = setTimeout(connect, BLINK);
}

function disconnect() {
  stream?.close();
  clearTimeout(timer);
}

export function connect() {
  disconnect();
  if (!page().dataset.digest) return;
  // A browser allows only six connections to a server, so a hidden tab gives its own up.
  if (document.hidden) return say("off");
  const query = new URLSearchParams({ page: location.pathname + location.search, seen: page().dataset.digest });
  stream = new EventSource(`/live?${query}`);
  stream.addEventListener("beat", heard);
  stream.addEventListener("page", ({ data }) => show(JSON.parse(data)));
  stream.addEventListener("gone", () => (disconnect(), location.reload()));
  stream.addEventListener("trouble", lost);
  stream.addEventListener("error", dropped);
  timer = setTimeout(lost, SILENCE);
}

function show(text) {
  // Another campaign can need other styles, and nothing typed for this one belongs in it.
  if (!text.includes(`data-campaign="${page().dataset.campaign}"`)) return location.reload();
  document.dispatchEvent(new Event("redrawing"));
  htmx.swap({ text, target: page(), select: "#page", swap: "outerMorph", sourceElement: document.body });
  document.dispatchEvent(new Event("redrawn"));
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", connect);
addEventListener("pageshow", connect);
addEventListener("pagehide", disconnect);
