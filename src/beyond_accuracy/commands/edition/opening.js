// A learner's copy hides the site's lesson, so tell them when that has changed.
const told = new Set();

async function tellOfNewer() {
  const context = app.shell.currentWidget?.context;
  await context?.ready;
  const own = context?.model.getMetadata?.("beyond_accuracy")?.edition;
  if (!own || told.has(context)) return;
  told.add(context);
  const reply = await fetch(`../files/${encodeURIComponent(context.path)}`, { cache: "no-cache" });
  if (!reply.ok || (await reply.json()).metadata.beyond_accuracy.edition === own) return;
  const how = { label: "How to get it", commandId: "docmanager:open", args: { path: "Your work.md" } };
  const message = "The site has a newer version of this lesson. Your copy has been left as it is.";
  app.commands.execute("apputils:notify", { message, type: "info", options: { autoClose: false, actions: [how] } });
}

await app.restored;
app.shell.currentChanged.connect(tellOfNewer);
tellOfNewer();
