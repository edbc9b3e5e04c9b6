// The player in a notebook. Each control is one or two ipywidgets, which it keeps in step.
const BATCH = 24; // frames in one request: few enough that the next request never waits long
const MOST_FRAMES = 5000;

// Jupyter takes plain keys for its own shortcuts, even those meant for a list or a radio button.
// Escape hands the keys back. Shift+Enter moves on, since a rerun would lose the settings.
function keepKeys(event) {
  const { target, key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const ours = target.closest(".beyond-accuracy-view, .beyond-accuracy-form");
  if (!ours || ctrlKey || metaKey || altKey) return;
  event.stopPropagation();
  const cell = target.closest(".jp-Cell");
  if (key === "Escape") cell?.focus({ preventScroll: true });
  if (key === "Enter" && shiftKey && cell) {
    event.preventDefault();
    cell.focus({ preventScroll: true });
    cell.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", keyCode: 40, bubbles: true }));
  }
}

// Sending to a kernel that has gone throws. The player says so itself, when no frame comes.
function ifConnected(send) {
  try {
    send();
  } catch {}
}

async function render({ model, el }) {
  document.body.addEventListener("keydown", (window.beyondAccuracyKeys ??= keepKeys));
  const controls = model.get("controls");
  const find = ({ ids }) => Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
  const rows = await Promise.all(controls.map(find));
  const [[messenger]] = rows;
  const trait = (c) => (controls[c].commits ? "value" : "index");
  const at = () => rows.map(([widget], c) => Number(widget.get(trait(c))));
  // Setting a widget again, while it is telling of a change, would stop it from redrawing.
  const set = (c, to) => rows[c].forEach((w) => w.get(trait(c)) === to || w.set(trait(c), to));
  const locked = () => at().some((index, c) => index && controls[c].commits);

  // A widget tells the kernel of every move, and JupyterLab's work on the replies halves the frame
  // rate. The kernel has no use for the moves, so these widgets tell it only when they are at rest.
  rows.flat().forEach((widget) => (widget.save_changes = () => {}));

  el.innerHTML = model.get("picture");
  const player = play(el.firstChild, { labels: controls.map(({ label }) => label), at, set, locked });
  const singly = controls.flatMap(({ commits }, c) => (commits ? [] : [[c]]));
  const drags = model.get("slow") ? [] : [...player.together, ...singly]; // what one drag can move

  let touched = 0; // the control that moved last
  let moving = null; // a timer, until the controls come to rest
  let askedAt = -Infinity;

  // Every position of these controls, nearest first, with the others left where they are.
  function around(group) {
    const here = at();
    let all = [here];
    for (const c of group)
      all = all.flatMap((p) => Array.from({ length: controls[c].size }, (_, i) => p.with(c, i)));
    const distance = (p) => Math.hypot(...p.map((index, c) => index - here[c]));
    return all.filter((p) => !player.frames.has(`${p}`)).sort((a, b) => distance(a) - distance(b));
  }

  // Ask for this frame, then for those that this drag may reach, and at rest for any other drag's.
  function ask() {
    if (performance.now() - askedAt < 3000) return; // after that, a request counts as lost
    const groups = locked() ? [] : drags.filter((group) => !moving || group.includes(touched));
    groups.sort((a, b) => b.includes(touched) - a.includes(touched));
    const next = groups.map(around).find((positions) => positions.length) ?? around([]);
    if (!next.length) return;
    askedAt = performance.now();
    const draw = next.slice(0, around([]).length ? BATCH / 4 : BATCH);
    ifConnected(() => messenger.send({ draw }));
  }

  function rest() {
    moving = null;
    ifConnected(() => {
      messenger.send({ left: at() });
      rows.flat().forEach((widget) => widget.constructor.prototype.save_changes.call(widget));
    });
    ask();
  }

  function lock() {
    el.parentNode.tabIndex = -1; // the view takes the focus, which a disabled button cannot keep
    el.parentNode.focus({ preventScroll: true });
    rows.flat().forEach((widget) => widget.set("disabled", true));
  }

  const listener = {}; // names the listeners below, so that they can be removed
  rows.forEach((row, c) => {
    function moved(_, value) {
      set(c, value);
      if (locked()) queueMicrotask(lock);
      touched = c;
      clearTimeout(moving);
      moving = setTimeout(rest, 200);
      player.show();
      ask();
    }
    row.forEach((widget) => widget.on(`change:${trait(c)}`, moved, listener));
  });
  function received(frames) {
    for (const oldest of player.frames.keys())
      if (player.frames.size > MOST_FRAMES) player.frames.delete(oldest);
      else break;
    askedAt = -Infinity;
    player.take(frames);
    ask();
  }
  messenger.on("msg:custom", received, listener);
  player.take(new TextDecoder().decode(model.get("frames")));
  ask();
  return () => {
    clearTimeout(moving);
    rows.flat().forEach((widget) => widget.off(null, null, listener));
  };
}

export default { render };
