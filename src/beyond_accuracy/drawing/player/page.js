// The player on a web page, which holds all its frames, gzipped.
document.querySelectorAll("[data-frames]").forEach(async (view) => {
  const lists = [...view.querySelectorAll("select")];
  const labels = lists.map((list) => list.getAttribute("aria-label"));
  const at = () => [...lists.map((list) => list.selectedIndex), ...JSON.parse(view.dataset.fixed)];
  const packed = Uint8Array.from(atob(view.dataset.frames), (letter) => letter.charCodeAt());
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const frames = await new Response(stream).text();

  function set(c, index) {
    const list = lists[c];
    for (const input of list.parentNode.querySelectorAll("[aria-label]")) input.value = index;
    list.parentNode.querySelector("input")?.setAttribute("aria-valuetext", list[index].text);
    player.show();
  }

  const player = play(view.querySelector(".ba-picture"), { labels, at, set });
  const follow = (input) => set(labels.indexOf(input.getAttribute("aria-label")), input.value);
  player.take(frames);
  view.addEventListener("input", (event) => follow(event.target));
  view.querySelectorAll("input").forEach(follow);
});
