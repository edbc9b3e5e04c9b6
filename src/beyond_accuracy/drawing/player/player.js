// Shows the frame that belongs to the controls' positions. Every number in it came from Python.
// `controls` has their `labels`. `at()` gives their positions, and `set(c, index)` moves one.
function play(picture, controls) {
  const layers = [...picture.querySelectorAll(".ba-frame")];
  const sentence = picture.querySelector(".ba-sentence");
  const frames = new Map();
  const { together, redrawn } = listen(picture, controls);
  let drawn = [];
  let timers = [];

  // Each piece is one element. Those that are as they were stay, and need no painting.
  function draw(said, ...panels) {
    layers.forEach((layer, i) => {
      const pieces = panels[i] ?? [];
      if (pieces.length !== drawn[i]?.length) layer.innerHTML = pieces.join("");
      else pieces.forEach((piece, j) => piece === drawn[i][j] || (layer.children[j].outerHTML = piece));
    });
    drawn = panels;
    if (sentence.textContent !== said) sentence.textContent = said;
    redrawn();
  }

  // Old numbers must not stand under new settings. They fade at once, and soon go.
  function show() {
    const frame = frames.get(controls.key?.() ?? `${controls.at()}`);
    picture.classList.toggle("ba-waiting", !frame);
    if (frame) {
      timers.splice(0).forEach(clearTimeout);
      draw(...frame());
    } else if (!timers.length) {
      const silent =
        "Python has not answered. It may be busy with another cell. " +
        "If the kernel was stopped or restarted, run the cells up to this one again.";
      timers = [setTimeout(draw, 400, "Working…"), setTimeout(draw, 3000, silent)];
    }
  }

  function take(json) {
    const { pieces, frames: sent } = JSON.parse(json);
    for (const [key, [said, ...panels]] of Object.entries(sent))
      frames.set(key, () => [said, ...panels.map((marks) => marks.map((i) => pieces[i]))]);
    show();
  }

  return { show, take, frames, together };
}
