// The player in a notebook. The positions of the ipywidgets controls are linked to at0, at1, ...
const BATCH = 24; // frames in one request: few enough that the next request never waits long
const MOST_FRAMES = 5000;

// Jupyter takes plain keys for its own shortcuts, even those meant for a list or a radio button.
function keepKeys(event) {
  const jupyters = event.ctrlKey || event.metaKey || ["Enter", "Escape"].includes(event.key);
  const ours = event.target.closest(".beyond-accuracy-view, .beyond-accuracy-form");
  if (ours && !jupyters) event.stopPropagation();
}

function render({ model, el }) {
  document.body.addEventListener("keydown", (window.beyondAccuracyKeys ??= keepKeys));
  el.innerHTML = model.get("picture");
  const { labels, sizes, ahead } = model.get("controls");
  const at = () => labels.map((_, c) => Number(model.get(`at${c}`)));
  const locked = () => labels.some((_, c) => model.get(`at${c}`) === true); // by a commit
  const set = (c, index) => model.set(`at${c}`, index);
  const player = play(el.firstChild, { labels, at, set, locked });
  const drags = [...player.together, ...ahead.map((c) => [c])]; // what one drag can move

  let touched = 0; // the control that moved last
  let moving = null; // a timer, until the controls come to rest
  let askedAt = -Infinity;

  // Every position of these controls, nearest first, with the others left where they are.
  function around(group) {
    const here = at();
    let all = [here];
    for (const c of group)
      all = all.flatMap((p) => Array.from({ length: sizes[c] }, (_, i) => p.with(c, i)));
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
    model.send({ draw: next.slice(0, around([]).length ? BATCH / 4 : BATCH) });
  }

  function rest() {
    moving = null;
    model.send({ left: at() });
    ask();
  }

  labels.forEach((_, c) =>
    model.on(`change:at${c}`, () => {
      touched = c;
      clearTimeout(moving);
      moving = setTimeout(rest, 200);
      player.show();
      ask();
    }),
  );
  model.on("msg:custom", (frames) => {
    for (const oldest of player.frames.keys())
      if (player.frames.size > MOST_FRAMES) player.frames.delete(oldest);
      else break;
    askedAt = -Infinity;
    player.take(frames);
    ask();
  });
  player.take(model.get("frames"));
  ask();
  return () => clearTimeout(moving);
}

export default { render };
