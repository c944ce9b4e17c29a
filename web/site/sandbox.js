// Stands between the page and the worker of a JavaScript solution. Its frame has no origin, and a module
// would need headers that not every server sends, so this is a classic script and the worker comes as text.

addEventListener("message", ({ data: { script, harness }, ports: [page] }) => {
  const isSandboxed = origin === "null"; // or any other site could open this page and have it run code
  if (!isSandboxed) return;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  worker.addEventListener("message", ({ data }) => page.postMessage(data));
  worker.postMessage({ harness });
  page.addEventListener("message", ({ data }) => {
    if (data === "ping") page.postMessage("pong");
    else worker.postMessage(data, [data.problem.buffer]);
  });
  page.start();
}, { once: true });
