// Marks predictions and exercises, and remembers the answers. Every verdict came from Python.
const STORE = `beyond-accuracy ${new URL(".", location).pathname}`;
const SIGNS = { Correct: "✓", "Not yet": "✗" };

// A browser may refuse to store anything. The page then works, and forgets.
let answers = {};
function stored(change = {}) {
  try {
    answers = { ...JSON.parse(localStorage.getItem(STORE)), ...change };
    localStorage.setItem(STORE, JSON.stringify(answers));
  } catch {
    Object.assign(answers, change);
  }
  for (const tally of document.querySelectorAll("[data-keys]")) {
    const keys = tally.dataset.keys.split(" ");
    const done = keys.filter((key) => answers[key]?.done).length;
    tally.textContent = done === keys.length ? "✓ done" : done ? `${done}/${keys.length}` : "";
  }
}

// A decimal, a percentage or a fraction.
function numberIn(text) {
  const [, top, bottom = 1, percent] = text.replace("−", "-").match(/^([^/%]+)(?:\/([^/%]+))?(%)?$/) ?? [];
  return top / bottom / (percent ? 100 : 1);
}

function judge(verdicts, given) {
  if (verdicts.letters)
    return verdicts.letters[given.toLowerCase().replace(/["'.()]/g, "")] ?? ["Not yet", "Answer with one letter."];
  const number = numberIn(given);
  if (given.includes(",")) return verdicts.comma;
  if (!isFinite(number)) return ["Not yet", "Answer with one number, in figures."];
  const [low, high, near] = verdicts.near;
  const [status, message] =
    verdicts.numbers.find(([known]) => known === Number(number.toFixed(8)))?.[1] ??
    (low <= number && number <= high ? near : number > 1 && number % 1 === 0 ? verdicts.whole : verdicts.other);
  return [status, message.replace("{}", Number(number.toPrecision(7)))];
}

function mark(section, given, isRight, heading, message) {
  const status = section.querySelector("[role=status]");
  status.replaceChildren(Object.assign(document.createElement("b"), { textContent: heading }), ` ${message}`);
  status.className = isRight ? "right" : "wrong";
  for (const choice of section.querySelectorAll("form .choice")) {
    choice.setAttribute("aria-pressed", choice.value === given);
    choice.classList.toggle("right", choice.value === given && isRight);
  }
  const box = section.querySelector("form input");
  if (box) box.value = given;
}

// Each shows what an answer earns, and says whether that finishes the question.
function exercise(section, given) {
  const [status, message] = judge(JSON.parse(section.dataset.verdicts), given);
  mark(section, given, status === "Correct", `${SIGNS[status]} ${status}.`, message);
  return status === "Correct";
}

function prediction(section, given) {
  const answer = JSON.parse(section.dataset.answer);
  const number = numberIn(given.replace("%", "").replace(",", "."));
  if (given && typeof answer === "number" && !isFinite(number))
    return mark(section, given, false, "", "Guess with a number."), false;
  const isNear = (guess) => Math.abs(guess - answer) <= Math.abs(answer) / 100;
  const isRight = given === answer || isNear(number) || (number < 1 && isNear(100 * number));
  if (given && answer === null) mark(section, given, true, `You said ${given}.`, "");
  else if (isRight) mark(section, given, true, "✓ Right.", "");
  else if (given) mark(section, given, false, `✗ You said ${given}.`, `It is ${answer}.`);
  for (const input of section.querySelector("form").elements) {
    input.disabled = true;
    if (input.value === answer) input.classList.add("right");
  }
  const reveal = section.querySelector(".reveal");
  if (reveal) [reveal.open, reveal.firstChild.textContent] = [true, "The answer, and why"];
  return true;
}

stored();
for (const section of document.querySelectorAll("[data-key]")) {
  const { key, verdicts } = section.dataset;
  const show = (given) => (verdicts ? exercise : prediction)(section, given);
  const take = (given) => stored({ [key]: { given, done: show(given) } });
  const reveal = section.querySelector(".reveal");
  section.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    const given = (event.target.querySelector("input") ?? event.submitter).value.trim();
    if (given) take(given);
    if (reveal?.open) reveal.firstChild.focus({ preventScroll: true }); // the form is now disabled
  });
  reveal?.addEventListener("toggle", () => reveal.open && !answers[key]?.done && take(""));
  if (answers[key]) show(answers[key].given);
}

document.querySelector("#forget")?.addEventListener("click", () => {
  if (!confirm("Forget your answers on every page of this site?")) return;
  localStorage.removeItem(STORE);
  location.reload();
});
const contents = document.querySelector("#contents");
contents.addEventListener("click", () => contents.matches(":popover-open") && contents.hidePopover());
const here = contents.querySelector("[aria-current]");
if (here?.offsetTop > innerHeight / 2) contents.scrollTop = here.offsetTop - innerHeight / 4;
addEventListener("pageshow", () => stored());
