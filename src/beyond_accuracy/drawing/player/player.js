// Shows the frame that belongs to the controls' positions. Every number in it came from Python.
// `controls` has their `labels`. `at()` gives their positions, and `set(c, index)` moves one.
function play(picture, controls) {
  const layers = [...picture.querySelectorAll(".ba-frame")];
  const sentence = picture.querySelector(".ba-sentence");
  const frames = new Map();
  const { together, redrawn } = listen(picture, controls);
  let drawn = [];
  let timers = [];

  function draw(said, ...panels) {
    layers.forEach((layer, i) => {
      if (panels[i] !== drawn[i]) layer.innerHTML = panels[i] ?? "";
    });
    drawn = panels;
    if (sentence.textContent !== said) sentence.textContent = said;
    redrawn();
  }

  // Old numbers must not stand under new settings. They fade at once, and soon go.
  function show() {
    const frame = frames.get(`${controls.at()}`);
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
      frames.set(key, () => [said, ...panels.map((marks) => marks.map((i) => pieces[i]).join(""))]);
    show();
  }

  return { show, take, frames, together };
}
