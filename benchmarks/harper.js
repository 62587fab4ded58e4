// Reads versions of a text as a JSON list, and prints the milliseconds that Harper takes to re-check each but the first.
import { json } from "node:stream/consumers";
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const linter = new LocalLinter({ binary });
const times = [];
for (const text of await json(process.stdin)) {
  const start = performance.now();
  await linter.lint(text, { language: "plaintext" });
  times.push(performance.now() - start);
}
console.log(JSON.stringify(times.slice(1)));
