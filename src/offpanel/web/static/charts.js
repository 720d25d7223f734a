// Draws each [data-chart]. Chart.js is fetched only by a page that has one.
const drawn = new Map();
const DASHES = [[], [8, 5], [2, 4], [12, 4, 2, 4]];
const POINTS = ["circle", "rect", "triangle", "rectRot"];
// A series that is named for a colour must not be drawn in another.
const NAMED = new Map([["red", 1], ["green", 2], ["yellow", 4]]);

function colour(name) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function draw(box) {
  const { style, percent, labels, series } = JSON.parse(box.dataset.chart);
  const datasets = series.map(([label, data, hue], index) => {
    const ink = colour(`series-${NAMED.get(label) ?? hue ?? index % 6}`);
    const marks = style === "line" ? { borderDash: DASHES[index % 4], pointStyle: POINTS[index % 4] } : {};
    return { label, data, borderColor: ink, backgroundColor: ink, borderWidth: style === "line" ? 3 : 0, ...marks };
  });
  Chart.defaults.color = colour("faint");
  Chart.defaults.font.family = getComputedStyle(box).fontFamily;
  return new Chart(box.firstElementChild, {
    type: style,
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      elements: { point: { radius: labels.length > 2 ? 2 : 5 } },
      plugins: { legend: { display: series.length > 1, position: "bottom", labels: { usePointStyle: true, boxHeight: 7, padding: 16 } } },
      scales: {
        x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 18 } },
        y: {
          beginAtZero: true,
          grid: { color: colour("rule") },
          ticks: { maxTicksLimit: 5, callback: (value) => value.toLocaleString("en") + (percent ? "%" : "") },
        },
      },
    },
  });
}

async function drawAll({ type } = {}) {
  if (document.querySelector("[data-chart]")) await import("./vendor/chart.umd.min.js");
  for (const [box, { chart, data }] of drawn) {
    if (type === "themed" || !box.isConnected || data !== box.dataset.chart) {
      chart.destroy();
      drawn.delete(box);
    }
  }
  for (const box of document.querySelectorAll("[data-chart]")) {
    if (!drawn.has(box)) drawn.set(box, { chart: draw(box), data: box.dataset.chart });
  }
}

document.addEventListener("htmx:after:settle", drawAll);
document.addEventListener("themed", drawAll);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawAll({ type: "themed" }));
drawAll();
