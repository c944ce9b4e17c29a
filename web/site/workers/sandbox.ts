// Stands between the page and the worker of a solution. Its frame has no origin, and a module would need
// headers that not every server sends, so this is a classic script and the worker comes as text.

addEventListener("message", ({ data: script, ports: [page] }) => {
  const isSandboxed = origin === "null"; // or any other site could open this page and have it run code
  if (!isSandboxed) return;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  worker.addEventListener("message", ({ data }) => page.postMessage(data));
  page.addEventListener("message", ({ data }) => {
    if (data === "ping") page.postMessage("pong");
    else worker.postMessage(data);
  });
  page.start();
}, { once: true });
