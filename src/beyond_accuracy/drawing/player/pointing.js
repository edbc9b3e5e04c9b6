// The picture under a mouse, a finger or the arrow keys. See `Grip` and `Tip` in marks.py.
const NEAR = 10; // pixels, for a pointer to count as on something
const FINGER = 30;
const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };

const least = (items, measure) => items.reduce((a, b) => (measure(b) <= measure(a) ? b : a));

// How far a point is from each of a grip's stops. An undefined stop is out of reach.
function gaps({ x, y }, point) {
  const gap = (_, i) => Math.hypot(x ? x[i] - point.x : 0, y ? y[i] - point.y : 0);
  return (x ?? y).map(gap).map((distance) => (isNaN(distance) ? Infinity : distance));
}

function outside(box, { x, y }) {
  const past = (at, start, length) => Math.max(start - at, 0, at - start - length);
  return Math.hypot(past(x, box.x, box.width), past(y, box.y, box.height));
}

function listen(picture, controls) {
  const bubble = Object.assign(document.createElement("div"), { className: "ba-tip" });
  bubble.setAttribute("role", "status");
  picture.append(bubble);
  const tipsIn = (panel) => [...panel.querySelectorAll("[data-tip]")];
  let reading = null; // a panel, and the number of a tip in it

  function read(now) {
    reading = now;
    const tip = now && tipsIn(now.panel)[now.index];
    picture.querySelector(".ba-pointed")?.classList.remove("ba-pointed");
    for (const aside of picture.querySelectorAll("[data-aside]"))
      aside.setAttribute("display", aside.dataset.aside === tip?.dataset.topic ? "inline" : "none");
    const text = tip?.dataset.tip ?? now?.help ?? "";
    if (bubble.textContent !== text) bubble.textContent = text;
    if (!text) return;
    tip?.classList.add("ba-pointed");
    const [room, box] = [picture, tip ?? now.panel].map((e) => e.getBoundingClientRect());
    const left = box.x + box.width / 2 - room.x - bubble.offsetWidth / 2;
    const top = tip ? box.y - bubble.offsetHeight - 6 : box.y;
    bubble.style.translate =
      `${Math.max(0, Math.min(left, room.width - bubble.offsetWidth))}px ${top - room.y}px`;
  }

  function gripsIn(panel) {
    const all = controls.locked() ? [] : [...panel.querySelectorAll("[data-grip]")];
    return all.map(({ dataset: { grip, x, y } }) => {
      const c = controls.labels.indexOf(grip);
      const isKept = (_, i) => controls.kept?.[c].includes(i) ?? true;
      const stops = (text) => text?.split(" ").map(Number).filter(isKept);
      return { c, x: stops(x), y: stops(y) };
    });
  }

  // Where several settings share a stop, keep the present one, or else take the last.
  function move(grip, point) {
    const distances = gaps(grip, point);
    const nearest = Math.min(...distances);
    if (distances[controls.at()[grip.c]] > nearest) controls.set(grip.c, distances.lastIndexOf(nearest));
  }

  function byPointer(panel) {
    const [[left, right], [bottom, top]] = JSON.parse(panel.dataset.area);
    const axes = { x: left, y: top, width: right - left, height: bottom - top };
    const within = (point) => (outside(axes, point) <= 2 * NEAR ? gripsIn(panel) : []);
    let held = null; // the grips in hand, and where the controls were before

    function locate(event) {
      const room = panel.getBoundingClientRect();
      const scale = panel.firstChild.viewBox.baseVal.width / room.width;
      return { x: (event.clientX - room.x) * scale, y: (event.clientY - room.y) * scale };
    }
    function readAt(point) {
      const near = tipsIn(panel)
        .map((tip, index) => ({ panel, index, box: tip.getBBox() }))
        .filter(({ box }) => outside(box, point) <= NEAR / 2);
      const offCentre = ({ box }) =>
        Math.hypot(box.x + box.width / 2 - point.x, box.y + box.height / 2 - point.y);
      read(near.length ? least(near, offCentre) : null);
    }

    panel.addEventListener("pointerdown", (event) => {
      const point = locate(event);
      const found = event.button ? [] : within(point);
      // Of two curves that one control moves along, follow the one that was pressed.
      const gap = (grip) => Math.min(...gaps(grip, point));
      const grips = found.filter((g) => g === least(found.filter(({ c }) => c === g.c), gap));
      readAt(point);
      if (!grips.length) return;
      held = { grips, before: controls.at() };
      panel.setPointerCapture(event.pointerId);
      grips.forEach((grip) => move(grip, point));
    });
    panel.addEventListener("pointermove", (event) => {
      const point = locate(event);
      if (held) {
        if (reading) read(null);
        held.grips.forEach((grip) => move(grip, point));
      } else {
        panel.style.cursor = within(point).length ? "grab" : "";
        readAt(point);
      }
    });
    panel.addEventListener("pointerup", () => (held = null));
    panel.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && read(null));
    // A finger that goes up or down scrolls the page and sets nothing, unless it began on the handle.
    panel.addEventListener("pointercancel", () => {
      held?.grips.forEach(({ c }) => controls.set(c, held.before[c]));
      held = null;
      read(null);
    });
    const onHandle = (point) => held?.grips.every((g) => gaps(g, point)[held.before[g.c]] < FINGER);
    const keep = (event) => onHandle(locate(event.touches[0])) && event.preventDefault();
    panel.addEventListener("touchstart", keep, { passive: false });
  }

  // An arrow moves the handle that way, to the next place that differs. With no grip, it reads tips.
  function byKeys(panel) {
    const gripAlong = (axis) => gripsIn(panel).find((grip) => grip[axis]);
    function help() {
      const use = (axis) => {
        const grip = gripAlong(axis);
        return grip ? controls.labels[grip.c] : tipsIn(panel).length && "read each mark";
      };
      const keys = [["← →", use("x")], ["↑ ↓", use("y")]].filter(([, what]) => what);
      return keys.map((pair) => pair.join(" ")).join("    ");
    }
    panel.tabIndex = 0;
    panel.setAttribute("role", "application");
    panel.addEventListener("focus", () => panel.matches(":focus-visible") && read({ panel, help: help() }));
    panel.addEventListener("blur", () => reading?.panel === panel && read(null));
    panel.addEventListener("keydown", (event) => {
      if (event.key === "Escape") read(null);
      if (!(event.key in ARROWS) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      const [axis, step] = ARROWS[event.key];
      const grip = gripAlong(axis);
      const bounded = (index, items) => Math.max(0, Math.min(index, items.length - 1));
      if (grip) {
        const known = grip[axis].filter(isFinite);
        const forwards = known.at(-1) < known[0] ? -step : step;
        const [stops, from] = [grip[axis], controls.at()[grip.c]];
        const place = (i) => `${grip.x?.[i]} ${grip.y?.[i]}`;
        let to = bounded(from + forwards, stops);
        while (place(to) === place(from) && to + forwards in stops) to += forwards;
        if (reading?.help) read(null);
        controls.set(grip.c, to);
      } else {
        const index = reading?.panel === panel && reading.index >= 0 ? reading.index + step : 0;
        read({ panel, index: bounded(index, tipsIn(panel)) });
      }
    });
  }

  const panels = [...picture.querySelectorAll(".ba-panel")].filter(
    (panel) => gripsIn(panel).length || tipsIn(panel).length,
  );
  panels.forEach(byPointer);
  panels.forEach(byKeys);
  picture.tabIndex = -1; // so that the keys work after a click on any part of it
  picture.addEventListener("focus", () => panels[0]?.focus({ preventScroll: true }));
  return {
    together: panels.map((panel) => [...new Set(gripsIn(panel).map(({ c }) => c))]).filter((cs) => cs[1] >= 0),
    redrawn: () => reading && read(reading),
  };
}
