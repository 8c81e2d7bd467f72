// Bundles the sources into dist/<hash>/. A running server keeps its own folder through a `git pull`.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { replaceIfWritable } from './bundles.cjs';
import { claim, released, renameFolder } from './contention.js';
import { lockFiles, root, sourcePaths, stampFile, stampLine } from './freshness.cjs';
import { isCutOff } from './installation.js';

const dist = join(root, 'dist');
const BUILDS_KEPT = 5;
/** How long one start waits for another's build before it makes its own. */
const PATIENCE_MS = 60_000;
/** Large, and needed only where a network call or a YAML file costs more than loading them. */
const UNBUNDLED = ['@anthropic-ai/sdk', 'openai', 'yaml'];
const WITHOUT_DEVTOOLS = { 'react-devtools-core': './plugin/launch/no-devtools.js' };

/** Turns each import of one of Node's own modules into a require(). @type {import('esbuild').Plugin} */
const requiringBuiltins = {
  name: 'requiring-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(node:)?[a-z_]+(\/promises)?$/ }, ({ path, kind }) =>
      kind === 'import-statement' && isBuiltin(path) ? { path, namespace: 'builtin' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({ contents: `module.exports = require('${path}')` }));
  },
};

/** @type {import('esbuild').Plugin} */
const quickWidth = {
  name: 'quick-width',
  setup({ onResolve }) {
    const path = join(root, 'plugin/launch/quick-width.cjs');
    // Ink imports the package, and the stand-in requires it.
    onResolve({ filter: /^string-width$/ }, ({ kind }) => (kind === 'import-statement' ? { path } : undefined));
  },
};

/** The server gives the MCP SDK a validator of its own, so it need not load the default. @type {import('esbuild').Plugin} */
const withoutValidator = {
  name: 'without-validator',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/ajv-provider\.js$/ }, ({ path, importer }) =>
      /server[\\/]index\.js$/.test(importer) ? { path, namespace: 'validator' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'validator' }, () => ({ contents: 'export class AjvJsonSchemaValidator {}' }));
  },
};

/** Returns the build's folder. */
export async function build() {
  const paths = sourcePaths();
  const stamps = [...paths, ...lockFiles].map(stampLine);
  const id = buildIdFor(paths.filter((path) => !path.endsWith('/')));
  const folder = join(dist, id);
  if (!existsSync(folder)) await buildOnce(id, folder);
  // A stamp would keep the next session from noticing that packages are missing.
  if (!isCutOff()) replaceIfWritable(stampFile, [id, ...stamps].join('\n'));
  return folder;
}

/** A hash of the sources, then one of the lock files. Without those, as in a tarball, any build of the sources serves.
 * @param {string[]} sources */
function buildIdFor(sources) {
  const prefix = hashOf(sources, 12);
  const locks = lockFiles.filter((file) => existsSync(join(root, file)));
  const others = locks.length < lockFiles.length && existsSync(dist) ? readdirSync(dist) : [];
  return others.find((name) => name.startsWith(prefix)) ?? prefix + hashOf(locks, 8);
}

/** @param {string[]} files @param {number} length */
function hashOf(files, length) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest('hex').slice(0, length);
}

/** The server and the first hook start together. One builds, and the other waits for it.
 * @param {string} id @param {string} folder */
async function buildOnce(id, folder) {
  const claimFile = join(dist, `.building-${id}`);
  const isOurs = claim(claimFile);
  try {
    if (!isOurs) await released(claimFile, PATIENCE_MS);
    if (!existsSync(folder)) await buildAside(id, folder);
  } finally {
    if (isOurs) rmSync(claimFile, { force: true });
  }
}

/** A build appears whole or not at all, and of two the first wins. @param {string} id @param {string} folder */
async function buildAside(id, folder) {
  const aside = join(dist, `.building-${randomUUID()}`);
  try {
    await bundle(id, aside);
    await renameFolder(aside, folder);
    removeOldBuilds();
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(aside, { recursive: true, force: true });
  }
}

/** @param {string} id @param {string} outdir */
async function bundle(id, outdir) {
  const esbuild = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const common = { absWorkingDir: root, outdir, bundle: true, minify: true, logLevel: 'silent' };
  const define = { ...constants(id), 'process.env.NODE_ENV': '"production"' };
  /** @type {import('esbuild').BuildOptions} */
  const forNode = { ...common, platform: 'node', target: 'node20', mainFields: ['module', 'main'], define };
  /** @type {import('esbuild').BuildOptions} */
  const asModules = {
    ...forNode,
    format: 'esm',
    external: [...UNBUNDLED, 'web-tree-sitter'],
    // CommonJS packages in the bundle still call require() for Node's own modules.
    banner: { js: 'import{createRequire as requireAt}from"node:module";const require=requireAt(import.meta.url);' },
  };
  /** @type {import('esbuild').BuildOptions} */
  const asFunction = {
    ...forNode,
    outExtension: { '.js': '.cjs' },
    define: { ...define, 'import.meta.url': 'bundleUrl' },
  };
  // This comes first, so that the packs are compiled here while esbuild's own process bundles the rest.
  await esbuild.build({ ...asModules, entryPoints: ['plugin/launch/compile-data.ts'] });
  const { compileData } = await import(pathToFileURL(join(outdir, 'compile-data.js')).href);
  const bundling = Promise.allSettled([
    // Each entry is one function, which plugin/launch/bundles.cjs compiles and calls.
    esbuild.build({
      ...asFunction,
      entryPoints: ['plugin/launch/entries/*.ts'],
      format: 'cjs',
      external: UNBUNDLED,
      plugins: [withoutValidator],
      supported: { 'dynamic-import': false },
      banner: { js: '(function(require,bundleUrl,importModule,loadBundle){const module={};' },
      footer: { js: 'return module.exports})' },
    }),
    // The status line's renderer is loaded in the same way, but must be an async function.
    esbuild.build({
      ...asFunction,
      entryPoints: ['plugin/launch/render-line.ts'],
      format: 'esm',
      alias: WITHOUT_DEVTOOLS,
      plugins: [requiringBuiltins, quickWidth],
      banner: { js: '(async function(require,bundleUrl){"use strict";const provided={};' },
      footer: { js: 'return provided})' },
    }),
    // Child processes and chat.
    esbuild.build({
      ...asModules,
      entryPoints: ['plugin/launch/modules/*.ts'],
      splitting: true,
      alias: WITHOUT_DEVTOOLS,
    }),
    // What `forgent report` puts into its page.
    esbuild.build({
      ...common,
      entryPoints: ['server/report/browser/report-page.ts', 'server/report/browser/report-page.css'],
    }),
  ]);
  // esbuild sends its requests in a later tick.
  await setImmediate();
  compileData(outdir);
  const failure = (await bundling).find((result) => result.status === 'rejected');
  await esbuild.stop();
  if (failure) throw failure.reason;
  for (const name of readdirSync(outdir)) if (name.endsWith('.cjs')) makeAscii(join(outdir, name));
}

/**
 * So that no start has to decode the bundle. esbuild escapes other characters everywhere but in regular expressions and
 * the raw templates that they are made from, where an escape means the same.
 * @param {string} file
 */
function makeAscii(file) {
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

/** What server/install/package.ts declares. @param {string} id */
export function constants(id) {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return { BUILD_ID: JSON.stringify(id), PACKAGE_VERSION: JSON.stringify(version) };
}

/** Also what a killed build left behind. */
function removeOldBuilds() {
  const ageOf = (/** @type {string} */ name) =>
    Date.now() - (statSync(join(dist, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const names = readdirSync(dist).sort((a, b) => ageOf(a) - ageOf(b));
  const old = names.filter((name) => /^[0-9a-f]{12,}$/.test(name)).slice(BUILDS_KEPT);
  const abandoned = names.filter((name) => name.startsWith('.building-') && ageOf(name) > 3_600_000);
  for (const name of [...old, ...abandoned]) rmSync(join(dist, name), { recursive: true, force: true });
}
