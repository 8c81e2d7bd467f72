// A launcher in the data folder. The host gives each version of a plugin a new path; this one stays.
import { basename, dirname, join } from 'node:path';
import { logFault } from '../log.ts';
import type { Settings } from '../settings.ts';
import { shellWord } from '../text/display.ts';
import { isFile, peekText, readText } from '../text/files.ts';
import { meetsBound } from '../text/versions.ts';
import { writeWhole } from '../text/write.ts';
import { packageRoot, version } from './package.ts';

/** It looks for Node on PATH alone, since cmd.exe would first take a `node` that lies in the project's folder. */
const BATCH_FILE = `@echo off
setlocal
for %%n in (node.exe) do set "forgent_node=%%~$PATH:n"
"%forgent_node%" "%~dp0forgent" %*
`;

/** Points the launcher at this copy, unless it already leads to a newer one that is still installed. */
export function writeLauncher(settings: Settings): string {
  const file = join(settings.home, 'bin', 'forgent');
  const [, theirVersion, theirRoot] = peekText(file)?.match(/^\/\/ forgent (\S+) in (".*")$/m) ?? [];
  if (theirRoot && meetsBound(theirVersion, '>', version) && isInstalled(JSON.parse(theirRoot))) return file;
  update(join(dirname(file), 'user-line.cjs'), readText(join(packageRoot, 'server/install/user-line.cjs')), 0o600);
  update(file, script(packageRoot, settings.home), 0o700);
  if (process.platform === 'win32') update(`${file}.cmd`, BATCH_FILE.replaceAll('\n', '\r\n'), 0o700);
  return file;
}

/** How the person starts forgent in a terminal. A plugin puts nothing on their PATH. */
export function terminalCommand(settings: Settings): string {
  return `node ${shellWord(writeLauncher(settings))}`;
}

export function keepLauncher(settings: Settings): void {
  try {
    writeLauncher(settings);
  } catch (error) {
    logFault(settings, 'launcher', error);
  }
}

function update(file: string, text: string, mode: number): void {
  if (peekText(file) !== text) writeWhole(file, text, mode);
}

function isInstalled(root: string): boolean {
  return isFile(join(root, 'plugin/launch.cjs')) && !isFile(join(root, '.orphaned_at'));
}

/**
 * The host keeps each version in a folder of that name. On an update or an uninstall it marks the old one with
 * `.orphaned_at`, and deletes it only later. With no file ending, the script must be valid as either kind of module.
 */
function script(root: string, home: string): string {
  return `#!/usr/bin/env node
// forgent ${version} in ${JSON.stringify(root)}
// Rewritten by forgent after each update.
const root = ${JSON.stringify(root)};
const versions = ${JSON.stringify(basename(root) === version ? dirname(root) : null)};
const args = process.argv.slice(2);
// A setting has no way to give a variable that every shell understands.
if (args[0] === 'statusline') process.env.FORGENT_HOME ||= ${JSON.stringify(home)};
(async () => {
  const load = typeof require === 'function' ? require : (await import('node:module')).createRequire(process.argv[1]);
  const { existsSync, readdirSync } = load('node:fs');
  const isInstalled = (folder) => existsSync(folder + '/plugin/launch.cjs') && !existsSync(folder + '/.orphaned_at');
  const others = () => (versions && existsSync(versions) ? readdirSync(versions) : []);
  const found = isInstalled(root) ? root : others().map((name) => versions + '/' + name).find(isInstalled);
  if (found) {
    await load(found + '/plugin/launch.cjs').launch(args);
  } else if (args[0] === 'statusline' && (!args[1] || args[1].startsWith('--above'))) {
    load('./user-line.cjs').printUserLine(args);
  } else {
    console.error('forgent is no longer installed in ' + root + '. Your memory is kept: install it again to use it.');
    process.exitCode = 1;
  }
})();
`;
}
