// The player on a web page, which holds all its frames, gzipped.
// A list may hold only some of its control's options. Their values say which.
document.querySelectorAll("[data-frames]").forEach(async (view) => {
  const lists = [...view.querySelectorAll("select")];
  const labels = lists.map((list) => list.getAttribute("aria-label"));
  const kept = lists.map((list) => [...list.options].map((option) => Number(option.value)));
  const at = () => lists.map((list) => list.selectedIndex);
  const key = () => `${lists.map((list) => list.value)}`;
  const commit = view.querySelector("button");
  const locked = () => commit?.nextSibling.selectedIndex > 0;
  const opening = at();
  const packed = Uint8Array.from(atob(view.dataset.frames), (letter) => letter.charCodeAt());
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const frames = await new Response(stream).text();

  function put(c, index) {
    const list = lists[c];
    const slider = list.parentNode.querySelector("input");
    list.selectedIndex = index;
    slider?.setAttribute("aria-valuetext", list[index].text);
    if (slider) slider.value = index;
  }

  // Where a setting has no frame beside the others, those go back to how they opened.
  function set(c, index) {
    put(c, index);
    opening.forEach((start, other) => other === c || player.frames.has(key()) || put(other, start));
    for (const input of view.querySelectorAll("input, select")) input.disabled = locked();
    if (commit) commit.textContent = locked() ? "Start again" : labels[lists.indexOf(commit.nextSibling)];
    player.show();
  }

  const player = play(view.querySelector(".ba-picture"), { labels, kept, at, key, set, locked });
  const follow = (input) =>
    set(labels.indexOf(input.getAttribute("aria-label")), input.selectedIndex ?? input.value);
  player.take(frames);
  view.addEventListener("input", (event) => follow(event.target));
  commit?.addEventListener("click", () => set(lists.indexOf(commit.nextSibling), Number(!locked())));
  view.querySelectorAll("input").forEach(follow);
});
