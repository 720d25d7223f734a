// Shows how far a slow upload has come.
const timers = new WeakMap();

document.addEventListener("htmx:before:request", ({ target: form, detail: { ctx } }) => {
  if (!form.matches("form[enctype^=multipart]")) return;
  const meter = Object.assign(document.createElement("label"), { className: "meter" });
  const [words, bar] = [document.createElement("span"), document.createElement("progress")];
  meter.append(words, bar);
  const ask = async () => {
    const job = await fetch("/progress").then((answer) => answer.json(), () => null);
    if (!timers.has(ctx)) return;
    words.textContent = job?.stage ?? "Working…";
    Object.assign(bar, { max: job?.total ?? 1, value: job?.done ?? 0 });
    ctx.target.replaceChildren(meter);
  };
  timers.set(ctx, setInterval(ask, 500));
});

for (const name of ["htmx:before:response", "htmx:finally:request"]) {
  document.addEventListener(name, ({ detail: { ctx } }) => {
    clearInterval(timers.get(ctx));
    timers.delete(ctx);
  });
}
