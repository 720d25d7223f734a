// A menu keeps off-panel names out of its list until its last line is chosen.
const uncovered = new Map();
const keyOf = (menu) => `${menu.form.getAttribute("id")} ${menu.name || menu.dataset.adds}`;

function uncover(cover) {
  const menu = cover.parentElement;
  const names = JSON.parse(cover.dataset.covers).map(([value, label]) => new Option(label, value));
  cover.replaceWith(...names);
  uncovered.set(keyOf(menu), () => {
    for (const name of names) name.remove();
    menu.append(cover);
  });
}

document.addEventListener("input", ({ target: menu }) => {
  const chosen = menu.selectedOptions?.[0];
  if (!chosen?.dataset.covers) return;
  uncover(chosen);
  if (navigator.userActivation?.isActive) menu.showPicker?.();
});

// An update brings the covers back, and they come off again.
document.addEventListener("redrawn", () => {
  const keys = new Set(uncovered.keys());
  uncovered.clear();
  for (const cover of document.querySelectorAll("[data-covers]")) if (keys.has(keyOf(cover.parentElement))) uncover(cover);
});

// Once its form is posted, a menu is covered again, unless the form keeps its choice.
document.addEventListener("reset", ({ target: form }) => {
  for (const menu of form.querySelectorAll("select")) {
    if (form.dataset.keep?.split(" ").includes(menu.name)) continue;
    uncovered.get(keyOf(menu))?.();
    uncovered.delete(keyOf(menu));
  }
});
