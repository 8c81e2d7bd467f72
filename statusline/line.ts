// The status line as text. Loading Ink costs several Node starts, so a line is rendered only when what it shows changes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '../server/context.ts';
import { buildId } from '../server/install/package.ts';
import { peekText } from '../server/text/files.ts';
import { shortHash } from '../server/text/hash.ts';
import type { Progress } from './row.ts';

type Render = (progress: Progress, width: number) => Promise<string>;

/** The host indents the line, and keeps a margin on the right. */
const HOST_MARGIN = 4;

export async function lineFor(
  { env, settings, session = '' }: Context,
  progress: Progress,
  render: Render,
): Promise<string> {
  const width = Math.max(8, Math.min(1000, Number.parseInt(env.COLUMNS ?? '', 10) || 100) - HOST_MARGIN);
  const hasColor = !env.NO_COLOR;
  const key = `${JSON.stringify([buildId, width, hasColor, progress])}\n`;
  // Sessions share 256 slots, so the cache needs no cleaning.
  const file = join(settings.home, 'cache', `statusline-${shortHash(session).slice(-2)}`);
  const cached = peekText(file);
  if (cached?.startsWith(key) && cached.length > key.length && cached.endsWith('\n'))
    return cached.slice(key.length, -1);

  // The host reads the line through a pipe, where Ink would otherwise drop its colours.
  process.env.FORCE_COLOR = hasColor ? '1' : '0';
  const line = await render(progress, width);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${key}${line}\n`, { mode: 0o600 });
  } catch {
    // Without a cache the line is only slower.
  }
  return line;
}
