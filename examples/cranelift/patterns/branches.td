// Branches. `$t` and `$e` are the values that the two successors get.

// A caller that must keep its control-flow graph turns these off.
def BranchTaken : Pat<(Brif (Iconst IsNonZero), $t, $_), (Jump $t, (successor 0))>, Tags<["drops-edge"]>;
def BranchNotTaken : Pat<(Brif (Iconst 0), $_, $e), (Jump $e, (successor 1))>, Tags<["drops-edge"]>;

def BranchIfNonZero : Pat<(Brif (Icmp Ne, $x, (Iconst 0)), $t, $e), (Brif $x, $t, $e)>;
def BranchIfZero : Pat<(Brif (Icmp Eq, $x, (Iconst 0)), $t, $e), (Brif $x, $e, $t, (successor 1, 0))>;

// These give zero only for zero.
foreach op = [Uextend, Sextend, Bmask, Ineg, Iabs, Bitrev, Bswap, Popcnt] in
  def BranchOn#op : Pat<(Brif (op $x), $t, $e), (Brif $x, $t, $e)>;

def BranchOnSelect : Pat<(Brif (Select $x, (Iconst IsNonZero), (Iconst 0)), $t, $e), (Brif $x, $t, $e)>;
def BranchOnInverseSelect : Pat<(Brif (Select $x, (Iconst 0), (Iconst IsNonZero)), $t, $e),
                                (Brif $x, $e, $t, (successor 1, 0))>;
