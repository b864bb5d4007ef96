"""Exams on paper, from the printer to the marked script. docs/paper.md is the manual.

    selections, printing  ->  a layout  ->  (the exam)  ->  reading  ->  sorting  ->  a script

A *layout* says where everything was printed. A *copy* is one printed exam. A *stack* is a file from the scanner. A
*script* is one student's pages, with what was read from them. It joins their submission as files, and is marked like
any others.

Marking imports `script` and `selections`, so those two and what they import must load no library for pictures.
"""
