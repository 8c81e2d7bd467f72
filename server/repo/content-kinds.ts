// Files that no check's result depends on, told by their paths from the worktree's top. In doubt, a file counts.
import { extname } from 'node:path/posix';

/** Spares program text the patterns below, which take a short process 2 ms to compile. */
const DOCUMENT_EXTENSIONS = '.md .markdown .rst .adoc .txt .mdx .png .jpg .jpeg .gif .svg'.split(' ');
const PROSE = /\.(?:md|markdown|rst|adoc)$/i;
const DOCUMENTATION_FOLDER =
  /(?:^|\/)(?:docs?|documentation|adrs?|rfcs|wiki)\/|^(?:plans|notes|\.planning|\.changeset|\.github|\.claude|\.forgent)\//i;
const DOCUMENTATION_NAME =
  /(?:^|\/)(?:readme|licen[sc]e|changelog|changes|contributing|notice|authors|notes|todo)(?:[.-][\w-]+)?(?:\.md|\.rst|\.txt)$|(?:^|\/)(?:README|LICEN[SC]E|CHANGELOG|NOTICE|AUTHORS)$/i;
const AGENT_NOTES = /(?:^|\/)(?:CLAUDE|AGENTS)(?:\.local)?\.md$/;
/** Markdown that a program reads. */
const DATA =
  /(?:^|\/)(?:src\/docs?|_*fixtures?_*|testdata|_*snapshots_*|golden|prompts?|templates?)\/|(?:^|\/)(?:skill|system|instructions|[\w-]{0,40}prompts?)\.md$/i;

export function isDocumentation(file: string): boolean {
  return looksLikeDocumentation(file) && !DATA.test(file);
}

function looksLikeDocumentation(file: string): boolean {
  const extension = extname(file).toLowerCase();
  if (extension && !DOCUMENT_EXTENSIONS.includes(extension)) return false;
  if (DOCUMENTATION_NAME.test(file) || AGENT_NOTES.test(file)) return true;
  if (PROSE.test(file)) return !file.includes('/') || DOCUMENTATION_FOLDER.test(file);
  return extension !== '' && /^docs?\//i.test(file);
}

const TOOL_OUTPUT =
  /(?:^|\/)(?:node_modules|__pycache__|\.[\w-]{0,40}cache|\.?venv|\.tox|\.gradle|\.next|\.turbo|\.git|\.claude|\.forgent|htmlcov)\/|\.(?:log|out|pid|tsbuildinfo|pyc|(?:db|sqlite3?)(?:-\w+)?)$|(?:^|\/)\.(?:DS_Store|coverage)$/;
const BUILD_FOLDER = /(?:^|\/)(?:coverage|target|dist|build|out|obj|test-results)\//;
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|app|pkg|internal|cmd|tests?)(?:\/|$)/;

export function isToolOutput(path: string): boolean {
  return TOOL_OUTPUT.test(path);
}

/** What tools leave behind in a project that does not ignore it. Asked only of files that git does not track. */
export function isGenerated(path: string): boolean {
  const build = BUILD_FOLDER.exec(path);
  return isToolOutput(path) || (build !== null && !SOURCE_FOLDER.test(path.slice(0, build.index)));
}
