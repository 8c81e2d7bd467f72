/** A longer text seldom comes twice, and its answer would hold much memory. */
const LONGEST_REMEMBERED = 1000;

/** Wraps a pure function so that it is worked out once for each text. Its callers must not change what it returns. */
export function remembering<Answer>(most: number, answerFor: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined) return known;
    const answer = answerFor(text);
    if (answers.size === most) answers.clear();
    if (text.length <= LONGEST_REMEMBERED) answers.set(text, answer);
    return answer;
  };
}
