// A widget dies with its kernel, so a saved notebook keeps each view's still picture instead.
// On a desktop the server does that, in commands/saving.py. Here there is no server.
const WIDGET = "application/vnd.jupyter.widget-view+json";
const LEFT_AT = "beyond_accuracy_left_at";

function keepStills(notebook) {
  const cells = notebook.cells.filter((cell) => cell.outputs);
  const outputs = cells.flatMap((cell) => cell.outputs);
  const latest = Object.assign({}, ...outputs.map((output) => output.metadata?.[LEFT_AT]));
  for (const cell of cells) cell.outputs = cell.outputs.filter((output) => !output.metadata?.[LEFT_AT]);
  for (const { data, metadata } of outputs.filter((output) => output.metadata?.beyond_accuracy)) {
    Object.assign(data, latest[data[WIDGET]?.model_id]);
    delete data[WIDGET];
  }
  return notebook;
}

while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
const app = window.jupyterapp;
const { contents } = app.serviceManager;
const save = contents.save.bind(contents);
contents.save = (path, model) =>
  save(path, model?.content?.cells ? { ...model, content: keepStills(structuredClone(model.content)) } : model);
