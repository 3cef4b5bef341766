// Preloaded into the server: notes each file and folder that it reads in the file given as its last argument.
const fs = process.getBuiltinModule('node:fs');

for (const name of ['readFileSync', 'readdirSync']) {
  const read = fs[name];
  fs[name] = (path, ...rest) => {
    fs.appendFileSync(process.argv.at(-1), `${path}\n`);
    return read(path, ...rest);
  };
}
