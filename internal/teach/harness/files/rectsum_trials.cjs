// Tries many copies of a JavaScript solution. The job is on standard input. Arguments: the copies as JSON, the user's own file.
const { readFileSync, writeSync } = require("fs");
const { createRequire } = require("module");
const { candidateOf } = require("./rectsum_copy.cjs");
const { doJob } = require("./rectsum_job.cjs");

const [copiesPath, original] = process.argv.splice(2);
const job = readFileSync(0, "utf8");
const copies = JSON.parse(readFileSync(copiesPath, "utf8"));
const scope = { require: createRequire(original) };
const { exit } = process;

for (const name of Object.keys(console)) Reflect.set(console, name, () => {});
process.stdout.write = process.stderr.write = () => true;
process.exit = () => {
  throw new Error("exit");
};
doJob(job, (copy) => candidateOf(copies[copy], scope), (line) => writeSync(1, line));
exit(0);
