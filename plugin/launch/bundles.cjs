// Loads what the build made. A bundle keeps V8's compiled code beside it, which halves the cost of a short run.
const {
  accessSync,
  constants,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} = require('node:fs');
const { dirname } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const SHORTEST_INTERVAL_MS = 60_000;
const LEAST_SHARE_KEPT = 0.9;

/**
 * The code is saved as the process ends, when it holds the functions that this `use` of the bundle really needed.
 * @param {string} file @param {string} [use]
 * @returns {{ main(args: string[]): Promise<void> }}
 */
function loadBundle(file, use = 'main') {
  const cacheFile = `${file}.${use}.node${process.versions.node}`;
  const savedAt = statSync(cacheFile, { throwIfNoEntry: false })?.mtimeMs;
  const cachedData = savedAt === undefined ? undefined : readFileSync(cacheFile);
  const url = pathToFileURL(file).href;
  const script = new Script(readFileSync(file, 'latin1'), { filename: url, cachedData });
  const usableBytes = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);
  if ((usableBytes === 0 || isDueAgain(file, savedAt ?? 0)) && isWritable(dirname(file))) {
    process.once('exit', () => {
      const code = script.createCachedData();
      // In a long run V8 drops the code that only the start needed.
      if (code.length > usableBytes * LEAST_SHARE_KEPT) replaceIfWritable(cacheFile, code);
    });
  }
  return script.runInThisContext()(require, url, importModule, loadBundle);
}

/**
 * A first run needs few functions: a first status line has no plan to show. So later runs add theirs, at intervals that
 * double from the time of the build.
 * @param {string} file @param {number} savedAt
 */
function isDueAgain(file, savedAt) {
  return Date.now() - savedAt > Math.max(SHORTEST_INTERVAL_MS, savedAt - statSync(file).mtimeMs);
}

/** @param {string} folder */
function isWritable(folder) {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A script that is compiled from saved code cannot call import() itself. @param {string} file */
function importModule(file) {
  return import(pathToFileURL(file).href);
}

/** @param {string} file @param {string | Buffer} content */
function replaceIfWritable(file, content) {
  const aside = `${file}.${process.pid}`;
  try {
    writeFileSync(aside, content);
    renameSync(aside, file);
  } catch {
    // A read-only installation still runs, only more slowly. On Windows, a reader of the file also stops the rename.
    if (existsSync(aside)) rmSync(aside, { force: true });
  }
}

module.exports = { loadBundle, replaceIfWritable };
