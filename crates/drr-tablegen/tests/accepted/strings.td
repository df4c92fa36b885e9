def Named;
defvar global = "variable";
class Text<string s, int n> {
  string pasted = s # n # "-" # word # global #;
  string joined = "a" "b\t\"\\\n" "c";
  code block = [{ keeps "quotes", \n, // and /* this */
#ifdef is text too
  }];
  dag formats = (Named block, !strconcat(s, block), !interleave([block, s], "+"), !substr(block, 1, 5));
  list<string> changed = [!toupper(s), !tolower("ÄB"), !subst("l", "LL", s), !substr(s, 2), !substr(s, 5, 9)];
  list<int> found = [!find(s, "l"), !find(s, "l", 3), !find(s, "z"), !size("é"), !empty("")];
  list<string> casts = [!cast<string>(Named), !cast<string>(n), !interleave([1, n], ", "), !interleave([]<string>, "x")];
  list<bit> matches = [!match(s, "^h.l+o$"), !match(s, "[[:digit:]]|x{2}")];
  list<string> shown = [!repr([1, n]), !repr(s), !repr((Named 1:$a)), !repr(Named)];
}
def Hello : Text<"hello", 7>;
