<?xml version="1.0"?>
<opencv_storage>
  <cascade type_id="opencv-haar-classifier">
    <size>16 16</size>
    <haarvest>
      <version>1</version>
      <minContrast>9.9</minContrast>
    </haarvest>
    <stages>
      <_>
        <trees>
          <_>
            <_>
              <feature>
                <rects>
                  <_>4 5 3 6 -1.</_>
                  <_>5 5 1 6 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.009010162204504013</threshold>
              <left_node>1</left_node>
              <right_val>0.8918918967247009</right_val>
            </_>
            <_>
              <feature>
                <rects>
                  <_>5 3 6 3 -1.</_>
                  <_>5 4 6 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>-0.008066035807132721</threshold>
              <left_val>0.30434781312942505</left_val>
              <right_val>-1.</right_val>
            </_>
          </_>
          <_>
            <_>
              <feature>
                <rects>
                  <_>5 4 6 3 -1.</_>
                  <_>5 5 6 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.0069330232217907906</threshold>
              <left_node>1</left_node>
              <right_val>0.8011614680290222</right_val>
            </_>
            <_>
              <feature>
                <rects>
                  <_>10 4 2 2 -1.</_>
                  <_>11 4 1 1 2.</_>
                  <_>10 5 1 1 2.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.0019415586721152067</threshold>
              <left_val>-0.9226377010345459</left_val>
              <right_val>1.</right_val>
            </_>
          </_>
          <_>
            <_>
              <feature>
                <rects>
                  <_>4 4 2 2 -1.</_>
                  <_>4 4 1 1 2.</_>
                  <_>5 5 1 1 2.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.00133686198387295</threshold>
              <left_node>1</left_node>
              <right_val>0.9510228633880615</right_val>
            </_>
            <_>
              <feature>
                <rects>
                  <_>5 8 5 4 -1.</_>
                  <_>5 9 5 2 2.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.01379174180328846</threshold>
              <left_val>-0.9279526472091675</left_val>
              <right_val>0.5027941465377808</right_val>
            </_>
          </_>
        </trees>
        <stage_threshold>0.17755663394927979</stage_threshold>
        <parent>-1</parent>
        <next>-1</next>
      </_>
      <_>
        <trees>
          <_>
            <_>
              <feature>
                <rects>
                  <_>5 9 4 3 -1.</_>
                  <_>5 10 4 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.005898307077586651</threshold>
              <left_val>-0.7962962985038757</left_val>
              <right_node>1</right_node>
            </_>
            <_>
              <feature>
                <rects>
                  <_>3 5 3 4 -1.</_>
                  <_>4 5 1 4 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>-0.0051679452881217</threshold>
              <left_val>0.9595959782600403</left_val>
              <right_val>-0.27272728085517883</right_val>
            </_>
          </_>
          <_>
            <_>
              <feature>
                <rects>
                  <_>6 10 5 3 -1.</_>
                  <_>6 11 5 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>-0.005723172798752785</threshold>
              <left_node>1</left_node>
              <right_val>-0.7254701256752014</right_val>
            </_>
            <_>
              <feature>
                <rects>
                  <_>5 3 6 3 -1.</_>
                  <_>5 4 6 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>-0.0049324482679367065</threshold>
              <left_val>0.9610777497291565</left_val>
              <right_val>-0.8231229186058044</right_val>
            </_>
          </_>
          <_>
            <_>
              <feature>
                <rects>
                  <_>4 9 8 3 -1.</_>
                  <_>4 10 8 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.004339822567999363</threshold>
              <left_val>-0.7871641516685486</left_val>
              <right_node>1</right_node>
            </_>
            <_>
              <feature>
                <rects>
                  <_>1 0 1 2 -1.</_>
                  <_>1 1 1 1 2.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.0012416820973157883</threshold>
              <left_val>0.7809344530105591</left_val>
              <right_val>-0.9540995359420776</right_val>
            </_>
          </_>
          <_>
            <_>
              <feature>
                <rects>
                  <_>5 4 6 3 -1.</_>
                  <_>5 5 6 1 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>0.010502733290195465</threshold>
              <left_node>1</left_node>
              <right_val>0.7833458781242371</right_val>
            </_>
            <_>
              <feature>
                <rects>
                  <_>10 7 3 4 -1.</_>
                  <_>11 7 1 4 3.</_>
                </rects>
                <tilted>0</tilted>
              </feature>
              <threshold>-0.0018231436843052506</threshold>
              <left_val>-0.12142543494701385</left_val>
              <right_val>-1.</right_val>
            </_>
          </_>
        </trees>
        <stage_threshold>0.16096317768096924</stage_threshold>
        <parent>0</parent>
        <next>-1</next>
      </_>
    </stages>
  </cascade>
</opencv_storage>
