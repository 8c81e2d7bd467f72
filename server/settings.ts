import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';

export type Environment = Record<string, string | undefined>;

export interface Settings {
  /** The data folder. */
  home: string;
  /** The folder whose project owns the memory. */
  projectFolder: string;
  databaseFile: string | undefined;
  /** Whether forgent may speak unasked. */
  auto: boolean;
  /** Whether hooks record and say anything at all. */
  hooks: boolean;
  /** More folders of lessons, each absolute or relative to the project's root. */
  lessonFolders: string[];
  /** Whether an explicit request may be planned by a model. */
  modelPlanning: boolean;
  toolsets: string[];
}

export function readSettings(env: Environment, cwd: string): Settings {
  const path = (value: string): string => userPath(value, cwd, env);
  return {
    home: path(env.FORGENT_HOME || '~/.forgent'),
    projectFolder: path(env.FORGENT_PROJECT || env.CLAUDE_PROJECT_DIR || cwd),
    databaseFile: env.FORGENT_DB ? path(env.FORGENT_DB) : undefined,
    auto: !isOff(env.FORGENT_AUTO),
    hooks: !isOff(env.FORGENT_HOOKS),
    lessonFolders: pathList(env.FORGENT_LESSONS ?? '', env),
    modelPlanning: mayPlanWithModel(env),
    toolsets: (env.FORGENT_TOOLSETS || 'core,graph,inspect').toLowerCase().match(/[^\s,]+/g) ?? [],
  };
}

/** Where `forgent report` writes the page of this database, unless it is told otherwise. */
export function reportFileOf({ home }: Settings, databaseFile: string): string {
  return join(home, 'reports', `${basename(databaseFile, '.db')}.html`);
}

/** A key given in the plugin's own options comes before the one that it inherits. */
export function anthropicKey(env: Environment): string | undefined {
  return env.FORGENT_PLUGIN_KEY?.trim() || env.ANTHROPIC_API_KEY?.trim() || undefined;
}

/** The plugin and Claude's own shell inherit the key that runs Claude Code. Nobody gave it to forgent, so it takes an opt-in. */
function mayPlanWithModel(env: Environment): boolean {
  if (!anthropicKey(env) || isOff(env.FORGENT_LLM)) return false;
  return !isInClaudeCode(env) || Boolean(env.FORGENT_PLUGIN_KEY?.trim()) || isOn(env.FORGENT_LLM);
}

export function isInClaudeCode(env: Environment): boolean {
  return Boolean(env.FORGENT_PLUGIN || env.CLAUDECODE);
}

/** A path from JSON or from a model, where no shell has expanded the tilde. */
export function userPath(path: string, cwd: string, env: Environment = {}): string {
  return resolve(cwd, expandTilde(path, env));
}

function expandTilde(path: string, env: Environment): string {
  return path.replace(/^~(?=$|[\\/])/, () => env.HOME || homedir());
}

function pathList(list: string, env: Environment): string[] {
  const paths = list.replaceAll(delimiter, ',').split(',');
  return paths.map((path) => expandTilde(path.trim(), env)).filter(Boolean);
}

export function isOff(value: string | undefined): boolean {
  return /^\s*(off|0|false|no)\s*$/i.test(value ?? '');
}

function isOn(value: string | undefined): boolean {
  return /^\s*(on|1|true|yes)\s*$/i.test(value ?? '');
}
