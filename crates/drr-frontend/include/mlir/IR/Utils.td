// Markers and string functions that the other files share.
#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

// A parameter of a C++ builder.
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }

// A class that is used as a function from strings to a string.
class StrFunc<string r> { string result = r; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

class snakeCaseToCamelCase<string str> {
  // A letter is raised when it comes first or follows an underscore.
  defvar shifted = "_" # str;
  string ret = !subst("_", "", !interleave(
      !foreach(i, !range(!size(str)),
               !if(!eq(!substr(shifted, i, 1), "_"), !toupper(!substr(str, i, 1)), !substr(str, i, 1))), ""));
}

#endif
