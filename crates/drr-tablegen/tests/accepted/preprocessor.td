#define FIRST
/* a /* nested */ comment */ #ifdef FIRST // trailing
def Yes;
  #ifndef FIRST
any "text [{ at all
#ifdef NESTED
#else
#define SECOND
#endif
  #else
def Also;
  #endif /* done */
#endif
#ifdef SECOND
def No;
#endif
def Pasted {
  string s = "include \"nothing\" // " # "x"
  #"y";
  dag d = (Yes $include);
}
