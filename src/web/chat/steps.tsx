import { Fragment, type ReactNode, useState } from 'react';
import type { Draft } from '../../protocol/events.ts';
import { Groups } from '../parts/groups.tsx';
import { canSkip, useSkipping } from '../parts/use-skipping.ts';
import { FoldedCalls } from './folded-calls.tsx';
import { Reply } from './reply.tsx';
import { stretchesOf } from './stretches.ts';
import type { Turn } from './turns.ts';

const stepsInGroup = 20;
const mostStepsAllDrawn = 100;
const usualGroupHeight = 2400;

interface Props {
  turn: Turn;
  draft: Draft | null;
  isRunning: boolean;
  notesAt(place: number): ReactNode;
}

/** A turn's replies, each with its calls and the notes that follow it. */
export function Steps({ turn, draft, isRunning, notesAt }: Props): ReactNode {
  const { replies, results, boards, stepEnds } = turn;
  const steps = draft ? [...stepEnds, draft] : stepEnds;
  // A draft keeps its key, and so its selection, when it becomes an event.
  function renderStep(index: number): ReactNode {
    const reply = replies[index] ?? draft;
    return (
      <Fragment key={index}>
        {reply && <Reply reply={reply} results={results} boards={boards} isLive={isRunning && index === steps.length - 1} />}
        {notesAt(index + 1)}
      </Fragment>
    );
  }
  return stretchesOf(turn, steps.length).map(({ from, to, isFolded }) => {
    const isLong = to - from > mostStepsAllDrawn;
    const shown = (
      <Groups
        key={from}
        items={steps.slice(from, to)}
        size={stepsInGroup}
        version={`${isRunning} ${isLong}`}
        render={(group, start) => (
          <StepGroup seq={replies[from + start]?.seq} isFull={group.length === stepsInGroup} isLong={isLong}>
            {() => group.map((_, index) => renderStep(from + start + index))}
          </StepGroup>
        )}
      />
    );
    return isFolded ? (
      <FoldedCalls key={from} turn={turn} from={from} to={to}>
        {shown}
      </FoldedCalls>
    ) : (
      shown
    );
  });
}

interface GroupProps {
  seq: number | undefined;
  isFull: boolean;
  isLong: boolean;
  children(): ReactNode;
}

/** In a long turn, steps far from the view leave an empty box of their height. Each `<details>` in the page makes the next one slower to add. */
function StepGroup({ seq, isFull, isLong, children }: GroupProps): ReactNode {
  const [skippedHeight, setSkippedHeight] = useState(canSkip && isFull ? usualGroupHeight : undefined);
  const element = useSkipping((isSkipped, { offsetHeight }) => setSkippedHeight(isSkipped ? offsetHeight : undefined));
  // A group whose last steps fold away is no longer skipped, and the browser does not tell.
  const height = isLong && isFull ? skippedHeight : undefined;
  return (
    <div ref={element} className={isFull ? 'steps full' : 'steps'} data-seq={isLong ? seq : undefined} style={{ height }}>
      {height === undefined && children()}
    </div>
  );
}
