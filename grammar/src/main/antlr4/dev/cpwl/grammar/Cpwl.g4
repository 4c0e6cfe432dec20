// The .cpwl language.
//
// The rules are LL(1) and repeat with (...)*, so parsing takes linear time and only brackets use
// the stack. Conditions and values share one set of rules, because a "(" may open either; lowering
// tells them apart. The ";" that may be left out next to a "}" is put in, and a "," before "]" is
// taken out, between the lexer and these rules.
grammar Cpwl;

// LABEL is a name with its ":" where an item of a list starts. The others are the names "cracks",
// "import" and so on, where no other name could stand. None is reserved, so no rule of the lexer
// makes them.
tokens { CRACKS, LABEL, IMPORT, AS, WITH, INLINE, ASSERT, FORALL }

// A file is a sequence of these.
declaration : (packageName | importing | constant | function | assertion)? ';' ;

packageName : 'package' word ('.' word)* ;
word        : NAME | 'package' | 'const' | 'function' | 'private' | 'domain' | 'tolerance' | 'let'
            | 'return' | 'piecewise' | 'otherwise' | 'undefined' | AND | OR | NOT ;

importing   : IMPORT STRING AS NAME (WITH '(' replacement (',' replacement)* ')')? ;
replacement : NAME '=' expression ;
assertion   : ASSERT (FORALL parameters expression (ARROW expression)? | expression) ;

constant    : 'const' NAME '=' expression ;
function    : ('private' | INLINE)? 'function' NAME parameters ('=' expression | block) ;
parameters  : '(' (parameter (',' parameter)*)? ')' ;
parameter   : NAME ('[' expression ']')? ;
block       : '{' statement* '}' ;
statement   : ('domain' | 'tolerance' | CRACKS | 'let' NAME '=' | 'return') expression ';' ;

expression  : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : NOT* comparison ;
comparison  : sum ((LESS | AT_MOST | GREATER | AT_LEAST | EQUAL) sum)* ;
sum         : product ((PLUS | MINUS) product)* ;
product     : factor ((TIMES | OVER) factor)* ;
factor      : (PLUS | MINUS)* (NUMBER scalable? | PERCENTAGE | scalable | listing | STRING | 'undefined') ;

// What a number may multiply without a "*", and what it may not.
scalable    : (reference | '(' expression ')') selector* ;
listing     : (vector | piecewise) selector* ;
selector    : '[' expression ']' | '.' reference ;

reference   : NAME ('(' (item (',' item)*)? ')')? ;
item        : LABEL? expression ;
vector      : '[' item (',' item)* ']' ;
piecewise   : 'piecewise' '{' arm+ '}' ;
arm         : ('otherwise' | expression) ARROW expression ';' ;

// All of a text that is given beside a file: a constant's new value, or a further domain.
lone        : expression ';'? EOF ;

PACKAGE   : 'package' ;
CONST     : 'const' ;
FUNCTION  : 'function' ;
PRIVATE   : 'private' ;
DOMAIN    : 'domain' ;
TOLERANCE : 'tolerance' ;
LET       : 'let' ;
RETURN    : 'return' ;
PIECEWISE : 'piecewise' ;
OTHERWISE : 'otherwise' ;
UNDEFINED : 'undefined' ;
AND       : 'and' | '&&' ;
OR        : 'or' | '||' ;
NOT       : 'not' | '!' ;

PLUS      : '+' ;
MINUS     : '-' | '\u2212' ;
TIMES     : '*' | '\u00D7' | '\u00B7' ;
OVER      : '/' ;
LESS      : '<' ;
AT_MOST   : '<=' | '\u2264' ;
GREATER   : '>' ;
AT_LEAST  : '>=' | '\u2265' ;
EQUAL     : '==' ;
ARROW     : '->' | '\u2192' ;
ASSIGN    : '=' ;
DOT       : '.' ;
COMMA     : ',' ;
SEMICOLON : ';' ;
OPEN_PAREN    : '(' ;
CLOSE_PAREN   : ')' ;
OPEN_BRACKET  : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_BRACE    : '{' ;
CLOSE_BRACE   : '}' ;

NUMBER : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ([eE] [+\-\u2212]? DIGITS)? ;
NAME   : [\p{L}_] [\p{L}\p{M}\p{Nd}_]* ;
STRING : '"' ~["\r\n]* '"' ;

PERCENTAGE : NUMBER [\p{Zs}]* '%' ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;

// A block comment may be a function's doc, or lack its end, so it is kept.
BLOCK_COMMENT : '/*' .*? ('*/' | EOF) -> channel(HIDDEN) ;
LINE_COMMENT  : ('//' | '#') ~[\r\n\u0085\u2028\u2029]* -> skip ;
SPACE         : [\p{White_Space}\uFEFF]+ -> skip ;

// No rule accepts this, so a stray character is reported like any other syntax error.
STRAY : . ;
