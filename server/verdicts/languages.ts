// The language of a source file, and the languages that tools cover, in the same terms.

import { posix } from 'node:path';
import { TOOLCHAINS } from './toolchains/all.ts';
import type { Toolchain } from './toolchains/toolchain.ts';
import type { Language } from './types.ts';

const BY_EXTENSION = new Map(
  TOOLCHAINS.flatMap(
    ({ language, extensions }) => extensions?.split(' ').map((each) => [each, language] as const) ?? [],
  ),
);

/** Undefined for what is no program text. */
export function languageOfFile(path: string): Language | undefined {
  return BY_EXTENSION.get(posix.extname(path).slice(1).toLowerCase());
}

/** The name is that of a tool, its runner or a task runner. */
export function languagesOfTool(name: string): Language[] {
  return TOOLCHAINS.filter((toolchain) => isPartOf(toolchain, name)).flatMap(({ language }) => language ?? []);
}

function isPartOf({ tools, taskRunners }: Toolchain, name: string): boolean {
  const runsIt = (command: string): boolean => `${command} `.startsWith(`${name} `);
  const isTool = Object.keys(tools).some((commands) => commands.includes(name) && commands.split(', ').some(runsIt));
  return (
    isTool ||
    Object.values(tools).some(({ runner }) => runner === name) ||
    Boolean(taskRunners?.split(' ').includes(name))
  );
}
