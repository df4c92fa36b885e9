fn main(){ let r=drr_peer::reference::Reference::new().unwrap();
println!("{:?}", r.program(include_str!("../rules/language.td")).unwrap());
if std::env::args().len()>1 {println!("{:?}", r.program(&format!("{}defm Rule : Wide<500>;\n",include_str!("../rules/wide.td"))).unwrap());} }
