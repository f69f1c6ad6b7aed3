// Lends a context to users' code, which may call save and restore unevenly. A canvas does not tell how deep its
// stack is, so the two methods are wrapped to count. The wrappers stay: removing them would slow every other call.

type Context = CanvasRenderingContext2D;

interface Loan {
  /** How many of the borrower's saves are open. Infinity while the context is not lent. */
  depth: number;
}

const loans = /* @__PURE__ */ new WeakMap<Context, Loan>();

/** Calls `borrow`, and leaves the context's state as it was, whatever that saves, restores or throws. */
export function lendContext(context: Context, borrow: () => void): void {
  const loan = loans.get(context) ?? countSaves(context);
  const outer = loan.depth;
  context.save();
  loan.depth = 0;
  try {
    borrow();
  } finally {
    loan.depth++;
    while (loan.depth) context.restore();
    loan.depth = outer;
  }
}

function countSaves(context: Context): Loan {
  const loan = { depth: Infinity };
  const { save, restore } = context;
  context.save = (): void => {
    loan.depth++;
    save.call(context);
  };
  context.restore = (): void => {
    if (!loan.depth) return;
    loan.depth--;
    restore.call(context);
  };
  loans.set(context, loan);
  return loan;
}
