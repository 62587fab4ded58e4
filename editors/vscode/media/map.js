// Runs inside the argument map's panel: shows what the extension sends, and reports which node was chosen.

const vscode = acquireVsCodeApi();
const main = document.querySelector("main");
main.classList.add("map");

window.addEventListener("message", ({ data }) => {
  if (typeof data.html === "string") {
    // The server has escaped the essay's text, and the page's policy forbids inline scripts.
    main.innerHTML = data.html;
  } else if (typeof data.text === "string") {
    main.textContent = data.text;
  }
});

function jump(event) {
  const node = event.target.closest("[data-element]");
  if (node) {
    event.preventDefault();
    vscode.postMessage({ kind: "jump", element: Number(node.dataset.element) });
  }
}

main.addEventListener("click", jump);
main.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && jump(event));
vscode.postMessage({ kind: "loaded" });
