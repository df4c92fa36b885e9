class Shape<int sides, string label = ""> { int corners = sides; }
multiclass Both { def _a; }
def Square : Shape<4>;
def Square : Shape<4>;
def A : Shap<Squre> { let anything = 1; }
def B : Shape<3> { let cornrs = 2; int n = Square.conrers; strng s; }
def C : Shape;
def D : Shape<1, "", 2>;
def E : Shape<sids = 1>;
def F : Both;
def G { Shape s = Shape; Shape t = !cast<Shape>("Sqare"); int n = !ad(1, 2); int m = A.anything; }
def H : Shape<1>, Shape<2>;
foreach i = [1] in class Inside;
