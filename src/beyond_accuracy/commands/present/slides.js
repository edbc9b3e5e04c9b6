// Steps through the slides, and makes each as large as the screen allows.
const KEYS = { ArrowRight: 1, PageDown: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, ArrowUp: -1 };
const [LARGEST, SMALLEST] = [44, 26]; // text, in thousandths of the screen's height
const deck = document.querySelector("#deck");
const slides = [...(deck?.querySelectorAll(":scope > section") ?? [])];
const stepsIn = (slide) => Math.max(1, slide.querySelectorAll(".step").length) + slide.querySelectorAll(".later").length;
const stops = slides.flatMap((slide) => Array.from({ length: stepsIn(slide) }, (_, step) => ({ slide, step })));
let at = 0;

// Small text in a picture is drawn at 14 units, and grows with the rest.
function fit() {
  const { slide } = stops[at];
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const unit = Math.min(innerHeight, innerWidth / 1.6) / 1000;
  deck.style.setProperty("--caption", `${SMALLEST * unit}px`);
  for (let size = LARGEST; size >= SMALLEST; size -= 0.5) {
    slide.style.fontSize = `${size * unit}px`;
    slide.style.setProperty("--caption", `${Math.max(SMALLEST, 0.8 * size) * unit}px`);
    slide.style.setProperty("--zoom", (size * unit) / 14);
    if (![slide, ...slide.querySelectorAll("pre, .scrolls, .output, .body")].some(overflows)) break;
  }
}

function go(to) {
  at = Math.max(0, Math.min(to, stops.length - 1));
  const { slide, step } = stops[at];
  if (slide.hidden) document.activeElement.blur();
  for (const other of slides) other.hidden = other !== slide;
  slide.querySelectorAll(".step").forEach((each, i) => each.classList.toggle("unseen", i !== step));
  slide.querySelectorAll(".later").forEach((each, i) => each.classList.toggle("unseen", i >= step));
  deck.querySelector("footer output").textContent = `${slides.indexOf(slide) + 1} / ${slides.length}`;
  history.replaceState(null, "", `${location.pathname}#${at + 1}`); // and so without the token
  fit();
}

// What is too long for one screen is paged through first.
function move(by) {
  const { slide } = stops[at];
  const before = slide.scrollTop;
  if (by < 0 || stops[at + 1]?.slide !== slide) slide.scrollBy(0, by * 0.85 * slide.clientHeight);
  if (Math.abs(slide.scrollTop - before) < 2) go(at + by);
}

// A clicker must work even after a drag, so the slides take the keys before a view can.
function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const isTyping = target.matches("textarea, input:not([type=radio], [type=checkbox], [type=range])");
  const isItsOwn = / |ArrowUp|ArrowDown/.test(key) && target.closest(".live, button, summary");
  if ((isTyping && !key.startsWith("Page")) || isItsOwn) return;
  if (key in KEYS && deck) move(KEYS[key]);
  else if (key in KEYS) {
    const links = [...document.links];
    links.at((links.indexOf(document.activeElement) + KEYS[key]) % links.length)?.focus();
  } else if (key === "Home" || key === "End") deck && go(key === "Home" ? 0 : Infinity);
  else if (key === "c") location = "/";
  else if (key === "f") document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("keydown", onKey, true);
if (stops.length) {
  const fromAddress = () => go((parseInt(location.hash.slice(1)) || 1) - 1);
  const [back, next] = deck.querySelectorAll("footer button");
  back.onclick = () => move(-1);
  next.onclick = () => move(1);
  addEventListener("hashchange", fromAddress);
  // Widgets arrive after the page. A sentence that changes under a drag must not move the picture.
  let isDragging = false;
  for (const kind of ["pointerdown", "pointerup", "pointercancel"])
    addEventListener(kind, () => (isDragging = kind === "pointerdown") || requestAnimationFrame(fit), true);
  const resized = new ResizeObserver(() => isDragging || requestAnimationFrame(fit));
  for (const box of [deck, ...deck.querySelectorAll(".live, img")]) resized.observe(box);
  fromAddress();
}
