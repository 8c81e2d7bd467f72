// Ink needs top-level await, so what uses it is built apart from the entries.
import { join } from 'node:path';
import { buildFolder } from '../../server/install/package.ts';
import type { Progress } from '../../statusline/row.ts';
import type { Renderer } from './render-line.ts';

interface Modules {
  chat: typeof import('./modules/chat.ts');
}

/** Handed to each bundle by plugin/launch/bundles.cjs. */
declare function importModule<Module>(file: string): Promise<Module>;
declare function loadBundle(file: string): Promise<Renderer>;

export function loadModule<Name extends keyof Modules>(name: Name): Promise<Modules[Name]> {
  return importModule(join(buildFolder, `${name}.js`));
}

export async function renderLine(progress: Progress, width: number): Promise<string> {
  // Ink's layout engine would load Node's whole HTTP client to fetch its own inlined WebAssembly.
  Reflect.deleteProperty(globalThis, 'fetch');
  return (await loadBundle(join(buildFolder, 'render-line.cjs'))).renderLine(progress, width);
}
