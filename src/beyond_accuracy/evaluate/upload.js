// Sends the chosen file in pieces. Jupyter drops a message of over 10 MB, and tells nobody.
const PIECE = 2 ** 21;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-button widget-button jupyter-widgets";
  button.style.width = "20em";
  button.textContent = `or upload (up to ${model.get("most_mb")} MB)`;
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const about = { name: file.name, size: file.size };
    button.disabled = true;
    model.send(about);
    try {
      if (file.size > model.get("most_mb") * 2 ** 20) return;
      for (let start = 0; start < file.size; start += PIECE) {
        const piece = await file.slice(start, start + PIECE).arrayBuffer();
        model.send({ ...about, start }, undefined, [piece]);
      }
    } catch {
      model.send({ ...about, start: -1 }); // it was moved or changed while it was being read
    } finally {
      button.disabled = false;
      input.value = ""; // or choosing the same file again would count as no change
    }
  };
  el.append(button, input);
}

export default { render };
