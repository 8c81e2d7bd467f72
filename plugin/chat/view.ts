// What the screen shows, and how a turn's events change it. No drawing happens here.
import type { AgentEvent } from '../../server/runner/loop.ts';
import type { Decision, Proposal } from '../../server/runner/workspace/approval.ts';
import { count } from '../../server/text/display.ts';
import type { Progress } from '../../statusline/row.ts';
import { type Draft, EMPTY } from './draft.ts';
import { callText, isYes, type Line, proposalLines, toolLines } from './lines.ts';
import { finishedBlocks, markdownLines } from './markdown.ts';

export interface Question {
  text: string;
  /** Its own, so that a message being typed when the question comes can never answer it. */
  draft: Draft;
  answer(text: string): void;
}

export interface View {
  /** Finished, and only ever added to. */
  transcript: Line[];
  /** The markdown of the block that is still arriving. */
  streaming: string;
  activity: { label: string; since: number } | undefined;
  question: Question | undefined;
  draft: Draft;
  /** Messages sent while a turn was running. */
  queued: string[];
  progress: Progress | undefined;
}

export function emptyView(): View {
  return {
    transcript: [],
    streaming: '',
    activity: undefined,
    question: undefined,
    draft: EMPTY,
    queued: [],
    progress: undefined,
  };
}

export type Presenter = ReturnType<typeof presenter>;

export function presenter(view: View, redraw: () => void) {
  /** The user's time to decide, which is not the tool's. */
  let waited = 0;

  function append(lines: Line[]): void {
    for (const line of lines) view.transcript.push(line);
    redraw();
  }

  function show(lines: Line[]): void {
    const reply = markdownLines(view.streaming);
    view.streaming = '';
    append([...reply, ...lines]);
  }

  function stream(text: string): void {
    view.streaming += text;
    redraw();
    if (!text.includes('\n')) return;
    // Only whole lines are parsed, since the start of one may yet turn out to go on with the block before it.
    const end = view.streaming.lastIndexOf('\n') + 1;
    const { lines, rest } = finishedBlocks(view.streaming.slice(0, end));
    view.streaming = rest + view.streaming.slice(end);
    append(lines);
  }

  function busy(label: string | undefined): void {
    view.activity = label === undefined ? undefined : { label, since: performance.now() };
    redraw();
  }

  function onEvent(event: AgentEvent): void {
    if (event.type === 'text') {
      stream(event.text);
      if (view.activity) view.activity.label = 'writing';
    } else if (event.type === 'tool_result') {
      show(toolLines(event.call, event.result, Math.max(0, event.milliseconds - waited)));
    } else {
      show([]);
      waited = 0;
      if (event.type !== 'replied') busy(event.type === 'request' ? 'thinking' : callText(event.call));
    }
  }

  /** What the user typed, or '' when the turn is cancelled. */
  async function ask(text: string, signal: AbortSignal): Promise<string> {
    signal.throwIfAborted();
    const started = performance.now();
    const typed = await new Promise<string>((resolve) => {
      const answer = (reply: string) => {
        signal.removeEventListener('abort', cancel);
        view.question = undefined;
        waited = performance.now() - started;
        resolve(reply.trim());
      };
      const cancel = () => answer('');
      signal.addEventListener('abort', cancel);
      view.question = { text, draft: EMPTY, answer };
      redraw();
    });
    busy(view.activity?.label);
    return typed;
  }

  async function approve(proposal: Proposal, signal: AbortSignal): Promise<Decision> {
    const lines = proposalLines(proposal);
    show(lines);
    // The start of a long one may have scrolled away.
    const typed = await ask(lines.length > 10 ? `Allow all ${count(lines.length - 1, 'line')}?` : 'Allow?', signal);
    const allowed = isYes(typed);
    return allowed || /^(?:no?)?$/i.test(typed) ? { allowed } : { allowed, remark: typed };
  }

  return {
    redraw,
    notice: append,
    show,
    busy,
    onEvent,
    approve,
    confirm: (text: string, signal: AbortSignal) => ask(text, signal).then(isYes),
  };
}
