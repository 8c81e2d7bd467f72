import { closeSync, createReadStream, fchmodSync, fstatSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import type { Context } from '../context.ts';
import { InputError, messageOf, SetupError } from '../errors.ts';
import { reportFileOf } from '../settings.ts';
import { isFile } from '../text/files.ts';
import { gatherContents } from './contents.ts';
import { type Extents, renderPage, TITLE_ENDING } from './page.ts';

export interface WrittenReport extends Extents {
  file: string;
  /** One line for each pack or shared lesson that could not be read. */
  warnings: string[];
}

const HEAD_BYTES = 4096;

/** A relative `output` is taken from the process's own folder, as a shell would. */
export async function writeReport(context: Context, output?: string): Promise<WrittenReport> {
  const file = output === undefined ? reportFileOf(context.settings, context.db().file) : resolve(output);
  if (output !== undefined && (await holdsOtherText(file))) {
    throw new InputError(
      `${file} is not a forgent report, so it was left as it is. Name another file, or delete it first.`,
    );
  }
  const contents = await gatherContents(context);
  const { page, extents } = renderPage(contents);
  try {
    writePrivately(file, page);
  } catch (error) {
    const Fault = output === undefined ? SetupError : InputError;
    throw new Fault(`Cannot write the report to ${file} (${messageOf(error)}). Name a writable file with --output.`);
  }
  return { file, ...extents, warnings: contents.warnings };
}

async function holdsOtherText(file: string): Promise<boolean> {
  const head = isFile(file) ? await readAll(createReadStream(file, { end: HEAD_BYTES })) : '';
  return head !== '' && !head.includes(`${TITLE_ENDING}</title>`);
}

/** In place, since a rename would replace a link or a device that the user named. */
function writePrivately(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const handle = openSync(file, 'w', 0o600);
  try {
    if (fstatSync(handle).isFile()) fchmodSync(handle, 0o600);
    writeFileSync(handle, text);
  } finally {
    closeSync(handle);
  }
}
