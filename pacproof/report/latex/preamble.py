"""The packages and macros of the LaTeX output. TeX measures each line, so none can overflow."""

PACKAGES = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[a4paper,margin=27mm]{geometry}
\usepackage{amsmath,amssymb,amsthm,graphicx,xcolor}
\usepackage[hidelinks,bookmarks=false]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{3pt plus 1pt}"""

MACROS = r"""% Needs amsmath, amssymb, amsthm. Uses graphicx, xcolor, hyperref if loaded.
\ifdefined\pacroom\else
\newlength{\pacroom}
\newsavebox{\pacbox}
\newcommand{\pacheading}{}
\theoremstyle{definition}
\newtheorem{pacerratum}{Erratum}
\theoremstyle{plain}
\newtheorem*{pactheorem}{\pacheading}
\fi
\providecommand{\paccolour}[2]{\ifdefined\textcolor\textcolor[rgb]{#1}{#2}\else#2\fi}
\providecommand{\pacmark}[2]{{\normalfont\bfseries\paccolour{#1}{#2}}}
\providecommand{\pacassumed}{\pacmark{.62,.36,0}}
\providecommand{\pacchecked}{\pacmark{0,.33,.6}}
\providecommand{\pacfailed}{\pacmark{.75,0,0}}
\providecommand{\pacanchor}[1]{\ifdefined\phantomsection\phantomsection\fi\label{#1}}
\providecommand{\paclink}[2]{\ifdefined\phantomsection\hyperref[#1]{#2}\else#2\fi}
\providecommand{\pacbreak}{\penalty800 }
\providecommand{\packeep}{\csname @beginparpenalty\endcsname=10000 }
\providecommand{\pacremark}[1]{{\small#1\par}}
\providecommand{\pacreasoning}[2]{\list{}{\leftmargin=#1em \topsep=-\parskip \partopsep=0pt}%
  \raggedright\item\relax#2\endlist}
% A piece of a formula that cannot break, and so is shrunk if it is wider than the line.
\providecommand{\pacfit}[1]{\sbox{\pacbox}{$\displaystyle{}#1{}$}%
  \ifdim\wd\pacbox>\dimexpr\linewidth-2em\relax
    \ifdefined\resizebox\resizebox{\dimexpr\linewidth-2em\relax}{!}{\usebox{\pacbox}}\else#1\fi
  \else#1\fi}
% The values of some sequences, set off from the sentence that they are in.
\providecommand{\pactable}[2]{\par\nopagebreak\smallskip\noindent\hspace*{1.5em}%
  $\pacfit{\mbox{\renewcommand{\arraystretch}{1.25}\begin{tabular}{#1}#2\end{tabular}}}$%
  \par\smallskip\noindent\ignorespaces}
% What a display has left for its lines, beside its first term and the equation numbers.
\providecommand{\pacleft}[1]{\settowidth{\pacroom}{$\displaystyle#1$}%
  \setlength{\pacroom}{\dimexpr\linewidth-\pacroom-5em\relax}}
% A line of a display, which breaks if it must, with its reason at the right margin.
\providecommand{\pacline}[2]{\parbox[t]{\pacroom}{\raggedright\hangindent=1.5em
  \lineskiplimit=3pt \lineskip=3pt \binoppenalty=9000 \relpenalty=9000
  $\displaystyle#1$\nobreak\hfill\penalty50\hskip1.5em\null\nobreak\hfill
  {\footnotesize\pacreason{#2}}\par}}
\providecommand{\pacreason}[1]{\sbox{\pacbox}{#1}%
  \ifdim\wd\pacbox>.8\linewidth#1\else\usebox{\pacbox}\fi}
\ifdefined\pacblock\else
\newenvironment{pacblock}
  {\list{}{\leftmargin=1.2em \itemindent=-1.2em \topsep=2pt \partopsep=0pt \parsep=\parskip}%
   \item\relax}
  {\endlist}
\newenvironment{pacfields}
  {\packeep\list{}{\leftmargin=8em \labelwidth=7.5em \labelsep=.5em \topsep=2pt \itemsep=3pt
     \parsep=0pt \def\makelabel##1{\emph{##1}\hfil}}\rightskip=0pt plus 1fil\relax}
  {\endlist}
\newenvironment{pacpart}
  {\par\tolerance=9999 \emergencystretch=.3\linewidth \allowdisplaybreaks[1]
   \binoppenalty=2000 \relpenalty=1000 \clubpenalty=5000 \widowpenalty=5000
   \lineskiplimit=2pt \lineskip=2pt
   \abovedisplayskip=4pt plus 2pt \belowdisplayskip=5pt plus 2pt
   \abovedisplayshortskip=\abovedisplayskip \belowdisplayshortskip=\belowdisplayskip}
  {\par}
\fi"""
