<?xml version="1.0" encoding="UTF-8"?>
<scenario name="Calls, and fails unless the answer points at Redactor">
  <send retrans="500"><![CDATA[
      INVITE sip:other@[remote_ip]:[remote_port] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      From: <sip:sipp@[local_ip]>;tag=[call_number]
      To: <sip:other@[remote_ip]>
      Call-ID: [call_id]
      Max-Forwards: 70
      CSeq: 1 INVITE
      Contact: <sip:sipp@[local_ip]:[local_port]>
      Content-Type: application/sdp
      Content-Length: [len]

      v=0
      o=- 1 1 IN IP4 [local_ip]
      s=-
      c=IN IP4 [local_ip]
      t=0 0
      m=audio [media_port] RTP/AVP 0
  ]]></send>
  <recv response="100" optional="true"/>
  <recv response="200" rrs="true">
    <action>
      <ereg regexp="c=IN IP4 127\.0\.0\.1[^0-9]" search_in="body" check_it="true" assign_to="rewritten"/>
    </action>
  </recv>
  <send><![CDATA[
      ACK [next_url] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      From: <sip:sipp@[local_ip]>;tag=[call_number]
      To: <sip:other@[remote_ip]>[peer_tag_param]
      Call-ID: [call_id]
      Max-Forwards: 70
      [routes]
      CSeq: 1 ACK
      Content-Length: 0
  ]]></send>
  <pause milliseconds="300"/>
  <send retrans="500"><![CDATA[
      BYE [next_url] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      From: <sip:sipp@[local_ip]>;tag=[call_number]
      To: <sip:other@[remote_ip]>[peer_tag_param]
      Call-ID: [call_id]
      Max-Forwards: 70
      [routes]
      CSeq: 2 BYE
      Content-Length: 0
  ]]></send>
  <recv response="200"/>
  <Reference variables="rewritten"/>
</scenario>
