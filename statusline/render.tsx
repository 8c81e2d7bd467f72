import { renderToString } from 'ink';
import type { Progress } from './row.ts';
import { StatusLine } from './view.tsx';

export function renderLine(progress: Progress, width: number): string {
  return renderToString(<StatusLine progress={progress} width={width} />, { columns: width });
}
